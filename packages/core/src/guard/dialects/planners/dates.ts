/** What each engine that has only fences can surely do with dates. */
import type { DateFacts, Signature } from './date-facts.js';

const DAY = '0000-00-00';
const COMPACT_DAY = '00000000';
const SECOND = '0000-00-00 00:00:00';

const TIMES = /^(timestamp|datetime)/i;
/** A time to the minute or finer, with or without an offset. */
const ISO_TIME = /^[ T]\d\d:\d\d(:\d\d(\.\d{1,6})?)?([+-]\d\d:\d\d)?$|^[ T]\d\d:\d\d:\d\d(\.\d{1,6})?Z$/;

const PLURALS: DateFacts['units'] = {
  year: 'year years',
  quarter: 'quarter quarters',
  month: 'month months',
  week: 'week weeks',
  day: 'day days',
  hour: 'hour hours',
  minute: 'minute minutes',
  second: 'second seconds',
};

/** The formats of `TO_DATE` and `TO_CHAR`, which can be written in either case. */
const TEMPLATES: DateFacts['formats'] = Object.fromEntries(
  Object.entries({ 'YYYY-MM-DD': DAY, YYYYMMDD: COMPACT_DAY, 'YYYY-MM-DD HH24:MI:SS': SECOND }).flatMap(
    ([format, text]) => [format, format.toLowerCase()].map((spelling) => [spelling, text]),
  ),
);

const PARTS: readonly Signature[] = [
  ['year month day', 'stored', 'part'],
  ['extract', 'unit stored', 'part'],
];

export const bigquery: DateFacts = {
  clockTimes: [
    [/^timestamp/i, /^[ T]\d\d:\d\d:\d\d(\.\d{1,6})?(Z| UTC|[+-]\d\d(:\d\d)?)?$/],
    [/^datetime/i, /^[ T]\d\d:\d\d:\d\d(\.\d{1,6})?$/],
  ],
  units: { week: 'week isoweek' },
  formats: { '%Y-%m-%d': DAY, '%F': DAY, '%Y%m%d': COMPACT_DAY },
  monthless: /^timestamp/i,
  castsToDate: true,
  calls: [
    ['current_date', 'zone', 'date'],
    ['current_datetime', 'zone', 'datetime'],
    ['date', 'stored|iso', 'date'],
    ['date', 'time zone', 'date'],
    ['date', 'y m d', 'date'],
    ['datetime', 'time|iso', 'datetime'],
    ['datetime', 'time zone', 'datetime'],
    ['timestamp', 'time|iso', 'timestamp'],
    ['timestamp', 'time|day zone', 'timestamp'],
    ['date_add date_sub datetime_add datetime_sub timestamp_add timestamp_sub', 'time interval', 'same'],
    ['date_add date_sub', 'day interval', 'date'],
    ['datetime_add datetime_sub', 'iso interval', 'datetime'],
    ['timestamp_add timestamp_sub', 'iso interval', 'timestamp'],
    ['date_trunc datetime_trunc timestamp_trunc', 'time|stored keyword', 'same'],
    ['timestamp_trunc', 'time keyword zone', 'timestamp'],
    ['last_day', 'time', 'date'],
    ['last_day', 'time keyword', 'date'],
    ['extract', 'unit stored', 'part'],
    ['format_date format_datetime format_timestamp', 'format time', 'string'],
    ['parse_datetime', 'format formatted', 'datetime'],
    ['parse_timestamp', 'format formatted', 'timestamp'],
    ['parse_date', 'format formatted', 'date'],
  ],
};

/** The driver sets the session's input formats to `AUTO`. */
export const snowflake: DateFacts = {
  clockTimes: [[TIMES, ISO_TIME]],
  units: {
    ...PLURALS,
    year: 'year years y yy yyyy',
    month: 'month months mm mon',
    day: 'day days d dd',
    hour: 'hour hours h hh',
  },
  formats: TEMPLATES,
  castsToDate: true,
  calls: [
    ...PARTS,
    ['current_timestamp localtimestamp', 'digits', 'timestamp_ltz'],
    ['date to_date', 'stored|iso', 'date'],
    ['date to_date', 'formatted format', 'date'],
    ['to_timestamp to_timestamp_ntz to_timestamp_ltz to_timestamp_tz', 'time|iso', 'timestamp'],
    ['to_timestamp to_timestamp_ntz to_timestamp_ltz to_timestamp_tz', 'formatted format', 'timestamp'],
    ['date_from_parts datefromparts', 'y m d', 'date'],
    ['dateadd timeadd timestampadd', 'keyword count time|day', 'same'],
    ['add_months', 'time months', 'same'],
    ['date_trunc', 'keyword time|stored', 'same'],
    ['trunc', 'time unit', 'same'],
    ['last_day', 'time', 'date'],
    ['to_char to_varchar', 'time format', 'varchar'],
  ],
};

export const redshift: DateFacts = {
  clockTimes: [[TIMES, ISO_TIME]],
  compactDays: true,
  units: PLURALS,
  formats: TEMPLATES,
  castsToInterval: true,
  calls: [
    ['date trunc last_day', 'time', 'date'],
    ['to_date', 'formatted format', 'date'],
    ['to_timestamp', 'formatted format', 'timestamptz'],
    ['dateadd', 'keyword count time|day', 'timestamp'],
    ['date_add', 'unit count time|day', 'timestamp'],
    ['add_months', 'time|day months', 'timestamp'],
    ['date_trunc', 'unit time', 'timestamp'],
    ['extract', 'unit time', 'part'],
    ['to_char', 'time format', 'varchar'],
  ],
};

export const databricks: DateFacts = {
  clockTimes: [[TIMES, /^[ T]\d\d:\d\d(:\d\d(\.\d{1,6})?(Z|[+-]\d\d:\d\d)?)?$/]],
  units: { year: 'year yyyy yy', month: 'month mm mon', day: 'day dd' },
  formats: { 'yyyy-MM-dd': DAY, yyyyMMdd: COMPACT_DAY, 'yyyy-MM-dd HH:mm:ss': SECOND },
  castsToDate: true,
  castsToInterval: true,
  calls: [
    ['year month day', 'stored', 'part'],
    ['date to_date', 'stored|iso', 'date'],
    ['to_date', 'formatted format', 'date'],
    ['timestamp to_timestamp', 'time|iso', 'timestamp'],
    ['to_timestamp', 'formatted format', 'timestamp'],
    ['make_date', 'y m d', 'date'],
    ['date_add date_sub dateadd', 'time|day count', 'date'],
    ['date_add dateadd timestampadd', 'keyword count time|day', 'timestamp'],
    ['add_months', 'time|day months', 'date'],
    ['date_trunc', 'unit time|day', 'timestamp'],
    ['trunc', 'time|day unit', 'date'],
    ['last_day', 'time|day', 'date'],
    ['extract', 'unit time', 'part'],
    ['date_format', 'time format', 'string'],
  ],
};

/** A cast from a string takes no `T` between the day and the time. */
export const trino: DateFacts = {
  clockTimes: [[TIMES, /^ \d\d:\d\d(:\d\d(\.\d{1,6})?)?( UTC)?$/]],
  formats: { '%Y-%m-%d': DAY, '%Y%m%d': COMPACT_DAY, '%Y-%m-%d %H:%i:%s': SECOND },
  datesLackHours: true,
  castsToDate: true,
  calls: [
    ...PARTS,
    ['date', 'stored|iso', 'date'],
    ['from_iso8601_date', 'day', 'date'],
    ['date_parse', 'formatted format', 'timestamp'],
    ['date_add', 'unit count time', 'same'],
    ['date_trunc', 'unit time', 'same'],
    ['last_day_of_month', 'time', 'date'],
    ['date_format', 'time format', 'varchar'],
  ],
};

/** The driver sets the session's date format to `mdy`. Under `dmy`, a `datetime` would read the day before the month. */
export const sqlserver: DateFacts = {
  clockTimes: [
    [/^datetime(2|offset)/i, /^ \d\d:\d\d$|^[ T]\d\d:\d\d:\d\d(\.\d{1,7})?(Z|[+-]\d\d:\d\d)?$/],
    [/^datetime$/i, /^ \d\d:\d\d$|^[ T]\d\d:\d\d:\d\d(\.\d{1,3})?$/],
  ],
  compactDays: true,
  units: {
    year: 'year yy yyyy',
    quarter: 'quarter qq q',
    month: 'month mm m',
    week: 'week wk ww',
    day: 'day dd d',
    hour: 'hour hh',
    minute: 'minute mi n',
    second: 'second ss s',
  },
  formats: {},
  datesLackHours: true,
  castsToDate: true,
  calls: [
    ['year month day', 'stored', 'part'],
    ['sysdatetimeoffset', '', 'datetimeoffset'],
    ['datefromparts', 'y m d', 'date'],
    ['dateadd', 'keyword count time|day', 'same'],
    ['datediff', 'keyword 0 time', 'elapsed'],
    ['dateadd', 'keyword elapsed 0', 'datetime'],
    ['datetrunc', 'keyword time', 'same'],
    ['eomonth', 'time|day', 'date'],
    ['eomonth', 'time|day months', 'date'],
  ],
};

/** The driver sets the session's formats to ISO's, of which a string may leave out the time. A `DATE` has a time too. */
export const oracle: DateFacts = {
  clockTimes: [
    [/^timestamp/i, /^ \d\d:\d\d:\d\d(\.\d{1,6})?$/],
    [/^date$/i, /^ \d\d:\d\d:\d\d$/],
  ],
  // To TRUNC, `DAY` is the first day of the week.
  units: {
    year: 'year yyyy yy',
    quarter: 'q',
    month: 'month mm mon',
    week: 'iw ww day',
    day: 'dd',
    hour: 'hh hh24',
    minute: 'mi',
    second: '',
  },
  formats: TEMPLATES,
  calls: [
    ['to_date', 'iso', 'date'],
    ['to_date', 'formatted format', 'date'],
    ['to_timestamp', 'iso', 'timestamp'],
    ['to_timestamp', 'formatted format', 'timestamp'],
    ['add_months', 'time months', 'date'],
    ['trunc last_day', 'time', 'date'],
    ['trunc', 'time unit', 'date'],
    ['to_char', 'time format', 'varchar2'],
  ],
};
