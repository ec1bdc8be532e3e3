/** Chooses among an Ossie expression's dialects. */
import { quoteName, scan } from '@sqlmoat/core/guard';
import { cannot } from '../omissions.js';
import type { Target } from '../target.js';
import type { Expression } from './shapes.js';

const PORTABLE = /^(ansi_sql|ossie_sql_\d+)$/;

/** The SQL for the target's own engine or, failing that, the standard SQL. Throws `CannotImport`. */
export function sqlOf({ sql, dialects }: Expression, target: Target): string {
  const own = dialects.find(({ dialect }) => dialect.toLowerCase() === target.dialect);
  if (own) return own.expression;
  const portable = sql ?? dialects.find(({ dialect }) => PORTABLE.test(dialect.toLowerCase()))?.expression;
  if (portable != null) return fromStandard(portable, target);
  return cannot(
    `It has no SQL for this engine, only for ${dialects.map(({ dialect }) => dialect).join(', ') || 'none'}.`,
  );
}

/** Some engines read standard SQL without complaint and mean something else: `"total"` is a string, and `||` is OR. */
function fromStandard(sql: string, target: Target): string {
  const { dialect } = target.language;
  const { tokens } = scan(sql, dialect.lexerRules);
  if (tokens.some(({ key }) => key === '||') && target.parse('a || b').root.kind === 'logic')
    cannot('Its standard SQL joins texts with ||, which this engine reads as OR.');
  const strings = tokens.filter(({ type }) => type === 'string');
  if (strings.some(({ start, end, plain, exact }) => sql.slice(start, end).includes('\\') && !plain && !exact))
    cannot('Its standard SQL has a backslash in a string, which this engine reads as an escape.');
  return strings
    .filter(({ start }) => sql[start] === '"')
    .reduceRight((text, name) => text.slice(0, name.start) + quoteName(name.text, dialect) + text.slice(name.end), sql);
}
