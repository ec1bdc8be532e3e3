/** Advice that needs only a query's text, and so also serves a query that does not parse. */
import type { Dialect } from '../dialects/dialect.js';
import { formFor } from '../dialects/idioms/forms.js';
import { FUNCTION_IDIOMS } from '../dialects/idioms/functions.js';
import { FOREIGN_SYNTAX, SLIPS, type SyntaxIdiom } from '../dialects/idioms/syntax.js';

const MAX_POINTS = 3;

const IDIOMS_BY_NAME = new Map(
  FUNCTION_IDIOMS.flatMap((idiom) => idiom[1].split(' ').map((name) => [name, idiom] as const)),
);

/** A string, a quoted name or a comment. One that is not closed runs to the end, so that the search stays linear. */
const INERT = /'[^']*(?:'|$)|"[^"]*(?:"|$)|--.*|\/\*[\s\S]*?(?:\*\/|$)/g;
/** The strings that tell one dialect's INTERVAL from another's. */
const AMOUNT = /^'-?\d{1,9}( [a-z]{1,12})?'$/;

/** The unit in `datediff(hour, …)` or `date_diff('hour', …)`, and in `date_diff(…, HOUR)`. */
const FIRST_UNIT = /diff\s?\(\s*'?(second|minute|hour|day|week|month|quarter|year)s?'?\s?,/g;
const LAST_UNIT = /,\s*(second|minute|hour|day|week|month|quarter|year)\s?\)/g;

/** The first few distinct pieces of advice, as one text. */
export function joined(advice: readonly string[]): string {
  return [...new Set(advice)].slice(0, MAX_POINTS).join(' ');
}

/** This dialect's form of each piece of syntax that the query took from another. */
export function foreignSyntax(sql: string, dialect: Dialect): string[] {
  return matching(FOREIGN_SYNTAX, outlineOf(sql), dialect);
}

/** What to do about a stray comma, an open bracket and the like. */
export function slips(sql: string, dialect: Dialect): string[] {
  const text = outlineOf(sql);
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const [first] = matching(SLIPS, text, dialect);
  if (first) return [first];
  const [opened, closed] = [count(/\(/g), count(/\)/g)];
  if (opened !== closed) return [`Balance the parentheses: the query opens ${opened} and closes ${closed}.`];
  return count(/\bcase\b/g) > count(/\bend\b/g) ? ['Close each CASE with END.'] : [];
}

/** How this dialect does what a function of that name does in some dialect. */
export function idiomFor(name: string, dialect: Dialect): string | undefined {
  const [task, , forms] = IDIOMS_BY_NAME.get(name) ?? [];
  const form = forms && formFor(forms, dialect);
  return form && `To ${task} here, write ${form}.`;
}

/** As `idiomFor`, but a difference of times is answered in the unit that the query asks for. */
export function idiomInUnit(name: string, sql: string, dialect: Dialect): string | undefined {
  if (!name.endsWith('diff')) return idiomFor(name, dialect);
  const unitsBy = (pattern: RegExp): string[] => [...sql.toLowerCase().matchAll(pattern)].map(([, unit]) => unit ?? '');
  const first = unitsBy(FIRST_UNIT);
  const units = first.length === 0 && name.endsWith('_diff') ? unitsBy(LAST_UNIT) : first;
  const advice = units.map((unit) => {
    if (unit === 'day' || unit === 'week') return idiomFor('datediff', dialect);
    if (/^(month|quarter|year)$/.test(unit)) return idiomFor('months_between', dialect);
    return idiomFor('seconds_between', dialect);
  });
  return advice.length > 0 ? [...new Set(advice)].join(' ') : idiomFor(name, dialect);
}

/** The bare names that a parenthesis follows, each once. A type or a CTE with a list is no call. */
export function calledNames(sql: string): string[] {
  return [...new Set(outlineOf(sql).match(/\b(?<!\b(?:as|with|recursive) |::|\.)\w{1,40}(?= ?\()/g))];
}

function matching(idioms: readonly SyntaxIdiom[], text: string, dialect: Dialect): string[] {
  return idioms.flatMap(([pattern, forms]) => {
    const advice = formFor(forms, dialect);
    return advice && pattern.test(text) ? advice : [];
  });
}

/** `WHERE name = 'Top 5' -- new` becomes `where name = ''`. */
function outlineOf(sql: string): string {
  const emptied = (part: string): string =>
    AMOUNT.test(part) ? part : /^['"]/.test(part) ? part.charAt(0).repeat(2) : ' ';
  return sql.toLowerCase().replace(INERT, emptied).replace(/\s+/g, ' ').trim();
}
