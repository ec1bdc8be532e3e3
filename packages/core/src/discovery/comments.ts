/** A database's comments were written with no policy in mind, so one may name what the policy withholds. */
import type { Policy } from '../guard/policy/policy.js';
import type { VisibleTable } from '../guard/resolve/visible.js';

const WORD = /[\p{L}\p{M}\p{N}_$]+/gu;
/** Spelt as prose is not, so it does not stand in a sentence by chance. */
const IDENTIFIER = /[_$\d]|\p{Ll}\p{Lu}/u;
/** An address, a number or a quotation. */
const EXAMPLE = /@|\d{3}|(?<!\p{L})['"]/u;

const withheldNames = new WeakMap<Policy, ReadonlySet<string>>();

/** The engine's comment on a table or one of its columns, unless it names something withheld or quotes a masked value. */
export function shownComment(
  policy: Policy,
  table: VisibleTable,
  comment: string | undefined,
  masked = false,
): string | undefined {
  if (!comment || (masked && EXAMPLE.test(comment))) return undefined;
  const words = wordsOf(comment);
  const text = ` ${words.join(' ')} `;
  // What is said of a JSON column may name the keys that are left out.
  const partial = table.columns.flatMap(({ definition, paths }) => (paths ? definition.name : []));
  if ([...hiddenColumns(table), ...partial].some((name) => text.includes(` ${wordsOf(name).join(' ')} `)))
    return undefined;
  const elsewhere = withheldNames.get(policy) ?? namesWithheld(policy);
  withheldNames.set(policy, elsewhere);
  return words.some((word) => elsewhere.has(word)) ? undefined : comment;
}

/** The hidden columns and tables out of scope whose names could mean nothing else. */
function namesWithheld({ tables, catalog }: Policy): Set<string> {
  const all = [...catalog.tables.map(({ name }) => name), ...tables.flatMap(hiddenColumns)];
  const names = new Set(all.filter((name) => IDENTIFIER.test(name)).map(folded));
  for (const table of tables) {
    for (const { definition } of [table, ...table.columns]) names.delete(folded(definition.name));
  }
  return names;
}

function hiddenColumns({ definition, columns }: VisibleTable): string[] {
  if (columns.length === definition.columns.length) return [];
  const shown = new Set(columns.map((column) => column.definition));
  return definition.columns.filter((column) => !shown.has(column)).map(({ name }) => name);
}

function wordsOf(text: string): string[] {
  return folded(text).match(WORD) ?? [];
}

function folded(text: string): string {
  return text.normalize().toLowerCase();
}
