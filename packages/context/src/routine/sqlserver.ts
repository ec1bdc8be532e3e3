/** Reads a T-SQL routine. The server takes all the rest of a batch as its body, so its end has to be found here. */
import { type Dialect, type LexerRules, quoteName, scan, type Token } from '@sqlmoat/core/guard';
import { depths } from '../export/table-parts.js';
import type { ObjectIdentity } from '../identity.js';

const KINDS: Readonly<Record<string, string>> = { proc: 'procedure', procedure: 'procedure', function: 'function' };
/** A BEGIN before one of these opens no block. */
const NO_BLOCK = /^(?:tran|transaction|distributed|dialog|conversation)$/;
/** Reserved words that start a statement and have no place in a query. */
const STATEMENT =
  /^(?:;|alter|backup|begin|break|bulk|checkpoint|close|commit|continue|create|dbcc|deallocate|declare|delete|deny|drop|exec|execute|goto|grant|if|insert|kill|open|print|raiserror|reconfigure|restore|return|revert|revoke|rollback|save|set|setuser|shutdown|truncate|update|use|waitfor|while)$/;

interface Head {
  readonly verb: string;
  readonly kind: string;
  readonly name: readonly string[];
  /** The index of the token after the name. */
  readonly next: number;
}

/** The stored text with a head that can be run again. The server keeps the name as typed, even after a rename. */
export function asCreateOrAlter(sql: string, { kind, schema, name }: ObjectIdentity, dialect: Dialect): string {
  const { tokens } = scan(sql, lexerRulesOf(dialect));
  const head = headOf(tokens);
  if (!head) return sql;
  const start = `CREATE OR ALTER ${kind.toUpperCase()} ${quoteName(schema, dialect)}.${quoteName(name, dialect)}`;
  return sql.slice(0, tokens[0]?.start) + start + sql.slice(tokens[head.next - 1]?.end);
}

/** What is wrong with a text as the one definition of a routine, if anything. */
export function sqlServerFault(sql: string, identity: ObjectIdentity, dialect: Dialect): string | undefined {
  const { tokens: all, fault } = scan(sql, lexerRulesOf(dialect));
  if (fault) return `cannot be read (${fault instanceof Error ? fault.message : fault})`;
  const tokens = all.slice(0, all.findLastIndex(({ key }) => key !== ';') + 1);
  const head = headOf(tokens);
  if (head?.verb !== 'create or alter') return 'must start with CREATE OR ALTER PROCEDURE or CREATE OR ALTER FUNCTION';
  const [schema, name] = head.name;
  // Exactly, since the database's collation may tell case apart.
  const same =
    head.kind === identity.kind && head.name.length === 2 && schema === identity.schema && name === identity.name;
  if (!same || tokens[head.next]?.key === ';') return 'does not name the routine of its header, with its schema';
  if (tokens.some(({ key }, at) => key === 'go' && startsLine(sql, tokens, at)))
    return 'holds a GO, which starts another batch';
  const levels = depths(tokens);
  if (levels.some((level) => level < 0)) return 'has unbalanced parentheses';
  const body = bodyStart(tokens, levels, head.next);
  const opener = tokens[body]?.key;
  if (opener === 'return' && head.kind === 'function') {
    return isOneQuery(tokens.slice(body + 1)) ? undefined : 'holds something after the query that it returns';
  }
  if (opener !== 'begin' || NO_BLOCK.test(tokens[body + 1]?.key ?? '') || tokens[body + 1]?.key === 'try') {
    return 'must have its whole body in one BEGIN … END block, so that its end can be told';
  }
  return blockEnd(tokens, body) === tokens.length - 1
    ? undefined
    : 'holds something after the END of its body, or lacks an END';
}

/** A routine may also hold `$action`, amounts of money and `!`-comparisons, which a guarded query may not. */
function lexerRulesOf({ lexerRules }: Dialect): LexerRules {
  return { ...lexerRules, variable: /@@\w*|\$[a-z_]+|\p{Sc}(?=[\s\d.+-])/iuy };
}

function headOf(tokens: readonly Token[]): Head | undefined {
  const at = tokens.slice(0, 4).findIndex(({ key }) => Object.hasOwn(KINDS, key));
  if (at < 1) return undefined;
  const verb = tokens.slice(0, at).map(({ key }) => key);
  const name: string[] = [];
  let next = at;
  do {
    const part = tokens[next + 1];
    if (part?.type !== 'word' && part?.type !== 'quoted') return undefined;
    name.push(part.text);
    next += 2;
  } while (tokens[next]?.key === '.');
  return { verb: verb.join(' '), kind: KINDS[tokens[at]?.key ?? ''] ?? '', name, next };
}

/** AS also stands in `@p AS int` and `EXECUTE AS OWNER`, and a function may leave it out. */
function bodyStart(tokens: readonly Token[], levels: readonly number[], from: number): number {
  for (let at = from; at < tokens.length; at++) {
    const [key, before] = [tokens[at]?.key, tokens[at - 1]];
    if (levels[at] !== 0) continue;
    if (key === 'begin' || key === 'return') return at;
    if (key === 'as' && before?.type !== 'parameter' && !/^exec(?:ute)?$/.test(before?.key ?? '')) return at + 1;
  }
  return -1;
}

function blockEnd(tokens: readonly Token[], start: number): number {
  let depth = 0;
  for (let at = start; at < tokens.length; at++) {
    const [key, next = ''] = [tokens[at]?.key, tokens[at + 1]?.key];
    if (key === 'case' || (key === 'begin' && !NO_BLOCK.test(next))) depth++;
    else if (key === 'end' && next !== 'conversation' && --depth === 0) return at;
  }
  return -1;
}

function isOneQuery(tokens: readonly Token[]): boolean {
  const levels = depths(tokens);
  const outer = tokens.filter((_, at) => levels[at] === 0).map(({ key }) => key);
  const joined = (at: number): boolean => /^(?:union|all|except|intersect)$/.test(outer[at - 1] ?? '');
  const selects = outer.filter((key, at) => key === 'select' && !joined(at)).length;
  return !tokens.some(({ key }) => STATEMENT.test(key)) && selects <= (outer[0] === '(' ? 0 : 1);
}

function startsLine(sql: string, tokens: readonly Token[], at: number): boolean {
  const [before, token, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  const breaks = (from?: number, to?: number): boolean => /[\r\n]/.test(sql.slice(from, to));
  return breaks(before?.end, token?.start) && (!after || after.type === 'number' || breaks(token?.end, after.start));
}
