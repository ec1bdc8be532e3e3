/**
 * The date expressions that an engine surely computes. Only such an expression may be repeated inside a fence, even if
 * it reads no column. An engine can put off a constant's error until a row needs the value, and then this tells whether
 * any tenant has an Ann:
 *
 *     WHERE name = 'Ann' AND day > CAST('2025-02-30' AS date)
 *
 * A form that the engine rejects while it compiles a query is harmless, and need not be kept out of these facts.
 */
export interface DateFacts {
  /** By the name of a type: what may follow `YYYY-MM-DD` in a string that becomes a value of it. The first match counts. */
  readonly clockTimes: readonly (readonly [type: RegExp, rest: RegExp])[];
  /** It also reads `YYYYMMDD`. */
  readonly compactDays?: boolean;
  /** Its words for each unit, in lower case and separated by spaces. A unit that is left out goes by its own name. */
  readonly units?: Readonly<Partial<Record<Unit, string>>>;
  /** Its formats, each with the text that it stands for when every digit is 0. */
  readonly formats: Readonly<Record<string, string>>;
  readonly calls: readonly Signature[];
  /** Moving or truncating a date by hours or less is an error. */
  readonly datesLackHours?: boolean;
  /** The types to which no interval of months can be added. The clock's own type is among them. */
  readonly monthless?: RegExp;
  /** Every stored time can be cast to a date. */
  readonly castsToDate?: boolean;
  /** It casts a string such as `7 days` to an interval. */
  readonly castsToInterval?: boolean;
}

export type Unit = 'year' | 'quarter' | 'month' | 'week' | 'day' | 'hour' | 'minute' | 'second';

/**
 * Functions, the arguments for which they never raise, and the name of the type that they return, or `same` for that of
 * their time. Each gives null for a null. The first two are lists separated by spaces, and `a|b` is either of two.
 *
 * | Argument | Is |
 * |---|---|
 * | `time` | A date or time near the present |
 * | `stored` | Any date or time. Beside it a unit cannot be a week, which could start before the first day of all |
 * | `day`, `iso` | A string that spells a day, or any value of the returned type |
 * | `unit`, `keyword` | A unit. A bare word in the place of a `keyword` is never a column |
 * | `count`, `months` | A small whole number of the unit or else of days, or one of months |
 * | `interval` | A short interval |
 * | `format`, `formatted` | One of the engine's formats, and a string that fits it |
 * | `y`, `m`, `d` | The parts of a day that exists |
 * | `zone`, `digits` | The name of a time zone, and a precision |
 * | `0`, `elapsed` | Day zero, and the number of units from it to a `time` |
 *
 * A function that returns `part` gives the number of its unit, or of the unit that it is named after.
 */
export type Signature = readonly [names: string, parameters: string, returns: string];
