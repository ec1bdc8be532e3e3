import type { LexerRules } from '../dialects/dialect.js';
import type { Token } from './token.js';

/** Which of a call's values each placeholder takes. */
export interface Placeholders {
  /** Each `?` takes the next value, each new name takes the next value, and a number says which. */
  readonly style: 'positional' | 'named' | 'numbered';
  /** The position among the values, by where the placeholder starts. Empty where styles are mixed. */
  readonly slots: ReadonlyMap<number, number>;
}

/** Reads the placeholders as the drivers bind them. */
export function placeholdersOf(
  tokens: readonly Token[],
  { numberedParameter = /^[?$](\d+)$/ }: LexerRules,
): Placeholders {
  const found = tokens.filter(({ type }) => type === 'parameter');
  const styleOf = ({ text }: Token): Placeholders['style'] =>
    text === '?' ? 'positional' : numberedParameter.test(text) ? 'numbered' : 'named';
  const style = found[0] ? styleOf(found[0]) : 'positional';
  const names = new Map([...new Set(found.map(({ text }) => text))].map((name, at) => [name, at]));
  // Engines differ on whether two names that differ in case are one.
  const isClear =
    found.every((token) => styleOf(token) === style) &&
    new Set([...names.keys()].map((name) => name.slice(1).toLowerCase())).size === names.size;
  const slotOf = ({ text }: Token, at: number): number => {
    if (style === 'numbered') return Number(numberedParameter.exec(text)?.[1]) - 1;
    return style === 'named' ? (names.get(text) ?? -1) : at;
  };
  return { style, slots: new Map(isClear ? found.map((token, at) => [token.start, slotOf(token, at)]) : []) };
}
