/** Takes a CREATE TABLE statement apart, so that each piece can be kept or dropped by itself. */
import { type LexerRules, scan, type Token } from '@sqlmoat/core/guard';

/** A run of tokens, and its text without comments. */
export interface Piece {
  readonly tokens: readonly Token[];
  readonly text: string;
}

/** A column's definition. */
export interface ColumnParts {
  readonly name: Piece;
  readonly type: Piece;
  readonly clauses: readonly Piece[];
}

/** A CREATE TABLE statement. */
export interface TableParts {
  /** Everything before the opening parenthesis. */
  readonly head: string;
  readonly columns: readonly ColumnParts[];
  readonly constraints: readonly Piece[];
  readonly options: readonly Piece[];
  readonly hasComments: boolean;
}

const CLAUSES = /^(?:constraint|primary|unique|check|default|collate|references|generated|as|comment|identity|not)$/;
const OPTIONS = /^(?:comment|partition|inherits|union|connection)$/;
/** After these, a word that would start a clause only continues one. */
const CONTINUES = /^(?:set|by|always|is|default|generated|as)$/;

/** Gives nothing unless the statement lists exactly these columns first, in this order. */
export function tableParts(sql: string, columns: readonly string[], lexerRules: LexerRules): TableParts | undefined {
  const { tokens, comments, fault } = scan(sql, lexerRules);
  const open = tokens.findIndex(({ key }) => key === '(');
  const levels = depths(tokens);
  const close = tokens.findIndex(({ key }, at) => key === ')' && levels[at] === 0);
  if (fault || open < 0 || close < open) return undefined;
  const piece = (run: readonly Token[]): Piece => ({
    tokens: run,
    text: run
      .map(({ start, end }, at) => (start > (run[at - 1]?.end ?? start) ? ' ' : '') + sql.slice(start, end))
      .join(''),
  });
  const inner = tokens.slice(open + 1, close);
  const items = cut(inner, ({ key }) => key === ',').map((item) => (item[0]?.key === ',' ? item.slice(1) : item));
  if (columns.some((name, at) => items[at]?.[0]?.text.toLowerCase() !== name.toLowerCase())) return undefined;
  const constraints = items.slice(columns.length).filter((item) => item.length > 0);
  // Anything but a keyword here would be a column that the catalog does not list.
  const keyword = /^(?:constraint|primary|unique|check|foreign|exclude|key|index|fulltext|spatial|vector|period)$/;
  if (constraints.some(([first]) => !keyword.test(first?.key ?? ''))) return undefined;
  const tail = tokens.slice(close + 1).filter(({ key }) => key !== ';');
  return {
    head: piece(tokens.slice(0, open)).text,
    columns: items.slice(0, columns.length).map((item) => {
      const [type = [], ...clauses] = cut(item.slice(1), startsClause);
      return { name: piece(item.slice(0, 1)), type: piece(type), clauses: clauses.map(piece) };
    }),
    constraints: constraints.map(piece),
    options: cut(tail, ({ key }) => OPTIONS.test(key))
      .filter((run) => run.length > 0)
      .map(piece),
    hasComments: comments.length > 0,
  };
}

function startsClause({ key }: Token, at: number, run: readonly Token[]): boolean {
  if (!CLAUSES.test(key) || run[at - 2]?.key === 'constraint' || run[at - 1]?.key === 'constraint') return false;
  return !CONTINUES.test(run[at - 1]?.key ?? '') && (key !== 'not' || run[at + 1]?.key === 'null');
}

/** Splits before each token outside brackets that passes a test. The first run may be empty. */
function cut(
  tokens: readonly Token[],
  starts: (token: Token, at: number, all: readonly Token[]) => boolean,
): Token[][] {
  const levels = depths(tokens);
  const runs: Token[][] = [[]];
  for (const [at, token] of tokens.entries()) {
    if (levels[at] === 0 && starts(token, at, tokens)) runs.push([]);
    runs.at(-1)?.push(token);
  }
  return runs;
}

/** How many brackets enclose each token. A bracket counts as outside itself. */
export function depths(tokens: readonly Token[]): number[] {
  let depth = 0;
  return tokens.map(({ key }) => {
    if (key === '(' || key === '[' || key === '{') return depth++;
    return key === ')' || key === ']' || key === '}' ? --depth : depth;
  });
}
