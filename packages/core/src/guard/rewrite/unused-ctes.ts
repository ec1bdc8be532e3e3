import { RESERVED_PREFIX } from '../model/reserved.js';
import type { Edit } from '../sql/edits.js';
import { isInside, lastStartingBy } from '../sql/spans.js';
import type { Cte, Span } from '../sql/tree.js';
import type { Rewriting } from './index.js';

/**
 * Replaces each CTE that nothing reads by one that reads nothing. MariaDB 10.11 dies when an unused CTE
 * refers to a recursive one, inside a CTE that is used twice:
 *
 *     WITH w AS (WITH RECURSIVE r AS (…), unused AS (SELECT * FROM r) SELECT * FROM r) SELECT * FROM w a, w b
 */
export function unusedCteEdits({ parsed, resolution, dialect }: Rewriting, marks: readonly Edit[]): Edit[] {
  const { ctes, cteUses } = resolution.sites;
  if (!dialect.writing.crashes?.has('unused-cte') || ctes.size === 0) return [];
  const definitions = definitionsOf([...ctes.keys()]);
  const marked = new Map(marks.map(({ start, text }) => [start, text]));
  const reads = new Map<Cte | undefined, Set<Cte>>();
  for (const [node, { cte }] of cteUses) {
    const reader = innermost(definitions, node)?.cte;
    reads.set(reader, (reads.get(reader) ?? new Set<Cte>()).add(cte));
  }
  // A set's iterator also visits what is added on the way. The statement itself is `undefined`.
  const used = new Set<Cte | undefined>([undefined]);
  for (const reader of used) for (const cte of reads.get(reader) ?? []) used.add(cte);
  return definitions
    .filter(({ cte, parent }) => !used.has(cte) && used.has(parent?.cte))
    .map(({ cte, start, end }) => {
      const tokens = parsed.tokens.slice(lastStartingBy(parsed.tokens, start), lastStartingBy(parsed.tokens, end - 1));
      // The placeholders stay, marked if the others are, so that the later ones keep their values.
      const kept = tokens
        .filter(({ type }) => type === 'parameter')
        .map((token, index) => `, ${marked.get(token.start) ?? token.text} AS p${index}`);
      return { start, end, text: `${RESERVED_PREFIX}c${ctes.get(cte)} AS (SELECT 1${kept.join('')})` };
    });
}

/** A CTE from its name to the end of its query, and the one that it stands in. */
interface Definition extends Span {
  readonly cte: Cte;
  readonly parent?: Definition;
}

/** In the order of the text. */
function definitionsOf(ctes: readonly Cte[]): Definition[] {
  const definitions: Definition[] = [];
  for (const cte of ctes.toSorted((a, b) => a.name.start - b.name.start)) {
    const span = { start: cte.name.start, end: cte.end ?? cte.name.end };
    definitions.push({ ...span, cte, parent: innermost(definitions, span) });
  }
  return definitions;
}

function innermost(definitions: readonly Definition[], span: Span): Definition | undefined {
  let found = definitions[lastStartingBy(definitions, span.start)];
  while (found && !isInside(span, found)) found = found.parent;
  return found;
}
