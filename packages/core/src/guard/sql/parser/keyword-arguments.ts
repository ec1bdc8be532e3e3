import { words } from '../../dialects/common.js';
import { possibleColumn } from '../nodes.js';
import type { Expr } from '../tree.js';

const DATE_PARTS = words(`millennium millennia mil mils century centuries c cent cents decade decades dec decs
  year years y yy yyy yyyy yr yrs isoyear yearofweek yearofweekiso quarter quarters q qq qtr qtrs
  month months m mm mon mons
  week weeks w wk ww wy woy weekofyear weekiso week_iso weekofyeariso weekofyear_iso isoweek iso_week isowk isoww
  day days d dd dayofmonth dayofweek weekday dow dw dayofweekiso dayofweek_iso weekday_iso dow_iso dw_iso
  dayofyear yearday doy dy hour hours h hh hr hrs minute minutes mi n min mins second seconds s ss sec secs
  millisecond milliseconds ms msec msecs msecond mseconds millisec millisecs millisecon
  microsecond microseconds mcs us usec usecs usecond useconds microsec microsecs
  nanosecond nanoseconds ns nsec nsecond nseconds nanosec nanosecs
  epoch epoch_second epoch_seconds epoch_millisecond epoch_milliseconds epoch_microsecond epoch_microseconds
  epoch_nanosecond epoch_nanoseconds tz tzoffset tzh tzm timezone timezone_hour timezone_minute
  sql_tsi_year sql_tsi_quarter sql_tsi_month sql_tsi_week sql_tsi_day sql_tsi_hour sql_tsi_minute sql_tsi_second`);

/** The bare words that functions take, by a pattern of the functions' names. */
const KEYWORDS: readonly (readonly [RegExp, ReadonlySet<string>])[] = [
  [/date|time|^(last_day|trunc)$/, DATE_PARTS],
  [/^get_format$/, words('date time datetime timestamp')],
  [/normalize/, words('nfc nfd nfkc nfkd')],
  [/^isjson$/, words('value array object scalar')],
  [/^(char|chr|translate)$/, words('utf8 utf8mb3 utf8mb4 utf16 utf32 ucs2 latin1 binary ascii char_cs nchar_cs')],
  [/vector/, words('cosine dot euclidean euclidean_squared l2_squared hamming jaccard manhattan int8 float32 float64')],
  [
    /^(fuzzy_match|phonic_encode)$/,
    words(`levenshtein damerau_levenshtein jaro_winkler bigram trigram whole_word_match longest_common_substring
      double_metaphone double_metaphone_alt`),
  ],
];

/** An argument of the function `callee`. One that may be a keyword, such as a date part, need not name a column. */
export function withKeywords(callee: string, argument: Expr): Expr {
  const name = argument.kind === 'column' && argument.name.length === 1 ? argument.name[0] : undefined;
  if (!name) return argument;
  const word = name.text.toLowerCase();
  return KEYWORDS.some(([callees, known]) => known.has(word) && callees.test(callee)) ? possibleColumn(name) : argument;
}
