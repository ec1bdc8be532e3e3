import { words } from '../dialects/common.js';
import { tooComplex } from './refuse.js';
import type { Token } from './token.js';

/** The most characters in a query. */
export const MAX_LENGTH = 100_000;
/** The deepest nesting of brackets and CASE. */
export const MAX_NESTING = 100;
/** The most operators, joins and set operations that may hang on one another. */
export const MAX_CHAIN = 1_000;

const OPENERS = words('( [ { case');
const CLOSERS = words(') ] }');
const CLAUSE_LINKS = words('union intersect except minus join apply pivot unpivot |>');
const LOGIC_LINKS = words('and or xor');
const WORD_OPERATORS = words(
  'not is isnull notnull in like ilike between collate at div mod interval binary prior operator lambda',
);
const SEPARATORS = words(', when then else select on where having');

/** One level of brackets. The height of its tree is at most the sum of its counts and its tallest child. */
interface Level {
  readonly isCase: boolean;
  clauses: number;
  logic: number;
  operators: number;
  child: number;
  tallestTerm: number;
  tallestItem: number;
}

/** Refuses a text that is too long. */
export function checkLength(sql: string): void {
  if (sql.length > MAX_LENGTH) throw tooComplex('The query is longer than 100,000 characters.');
}

/** Refuses tokens whose tree would be deep enough to exhaust a parser's stack, before any parser sees them. */
export function checkDepth(tokens: readonly Token[]): void {
  const outer: Level[] = [];
  let level = newLevel(false);
  const close = (): void => {
    const height = heightOf(level) + 1;
    level = outer.pop() ?? level;
    level.child = Math.max(level.child, height);
  };
  for (const { key, type } of tokens) {
    if (key === '') continue;
    if (OPENERS.has(key)) {
      if (key === '[') level.operators++;
      if (outer.push(level) > MAX_NESTING) throw tooComplex(`The query nests more than ${MAX_NESTING} levels deep.`);
      level = newLevel(key === 'case');
    } else if (CLOSERS.has(key) || (key === 'end' && level.isCase)) {
      // A column named "case" leaves a level open, which its bracket closes.
      while (key !== 'end' && level.isCase) close();
      if (outer.length > 0) close();
    } else if (SEPARATORS.has(key)) endItem(level);
    else if (CLAUSE_LINKS.has(key)) level.clauses++;
    else if (LOGIC_LINKS.has(key)) {
      endTerm(level);
      level.logic++;
    } else if (type === 'symbol' || WORD_OPERATORS.has(key)) level.operators++;
  }
  while (outer.length > 0) close();
  if (heightOf(level) > MAX_CHAIN) {
    throw tooComplex('The query chains more than 1,000 operators, joins or set operations.');
  }
}

function newLevel(isCase: boolean): Level {
  return { isCase, clauses: 0, logic: 0, operators: 0, child: 0, tallestTerm: 0, tallestItem: 0 };
}

function endTerm(level: Level): void {
  level.tallestTerm = Math.max(level.tallestTerm, level.operators + level.child);
  level.operators = 0;
  level.child = 0;
}

function endItem(level: Level): void {
  endTerm(level);
  level.tallestItem = Math.max(level.tallestItem, level.logic + level.tallestTerm);
  level.logic = 0;
  level.tallestTerm = 0;
}

function heightOf(level: Level): number {
  endItem(level);
  return level.clauses + level.tallestItem;
}
