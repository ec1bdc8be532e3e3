import type { Entry } from '../files/manifest.js';
import { sortedBy } from '../identity.js';

type Candidate = Pick<Entry, 'id' | 'name' | 'context' | 'references'>;
type Suggestion = Entry['suggestions'][number];

const MOST_GUESSES = 3;
/** Words that say what an object is or does, and not what it is about. */
const FILLER = /^(?:tbl|table|view|proc|usp|func|udf|get|set|add|new|old|all|the|for|and|sql|create|update|delete)$/;

/** Guesses contexts for unresolved objects from the confirmed ones. `rivals` are those of rules that disagree. */
export function suggester(
  objects: readonly Candidate[],
  proposals: ReadonlyMap<string, readonly string[]>,
): (object: Candidate, rivals: readonly string[]) => Suggestion[] {
  const contexts = new Map(objects.map(({ id, context }) => [id, context]));
  const byNeighbour = new Votes();
  const byWord = new Votes();
  for (const { id, name, context, references } of objects) {
    for (const { to } of references) {
      byNeighbour.add(id, contexts.get(to));
      byNeighbour.add(to, context);
    }
    for (const word of wordsOf(name)) byWord.add(word, context);
  }
  return ({ id, name }, rivals) => {
    const as = (reason: Suggestion['reason'], list: readonly string[]): Suggestion[] =>
      [...new Set(list)].map((context) => ({ context, reason }));
    return [
      ...as('rule', rivals),
      ...as('agent', proposals.get(id) ?? []),
      ...as('foreign_key', byNeighbour.best([id])),
      ...as('similar_name', byWord.best(wordsOf(name))),
    ];
  };
}

class Votes {
  readonly #tallies = new Map<string, Map<string, number>>();

  add(key: string, context: string | null | undefined): void {
    if (!context) return;
    const tally = this.#tallies.get(key) ?? new Map<string, number>();
    this.#tallies.set(key, tally.set(context, (tally.get(context) ?? 0) + 1));
  }

  best(keys: readonly string[]): string[] {
    const total = new Map<string, number>();
    for (const [context, votes] of keys.flatMap((key) => [...(this.#tallies.get(key) ?? [])])) {
      total.set(context, (total.get(context) ?? 0) + votes);
    }
    const ranked = sortedBy(total, ([context]) => context).sort((a, b) => b[1] - a[1]);
    return ranked.slice(0, MOST_GUESSES).map(([context]) => context);
  }
}

function wordsOf(name: string): string[] {
  const words =
    name
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
      .toLowerCase()
      .match(/\p{L}{3,}/gu) ?? [];
  return words.filter((word) => !FILLER.test(word)).map((word) => word.replace(/ies$/, 'y').replace(/(?<!s)s$/, ''));
}
