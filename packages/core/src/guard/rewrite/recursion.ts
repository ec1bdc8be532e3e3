import type { Analysis } from '../resolve/language.js';
import type { Span } from '../sql/tree.js';

/** The statement's own CTEs that read themselves, each from its name to the end of its definition. */
export function recursiveCtes({ parsed, resolution }: Analysis): Span[] {
  const spans = new Map(parsed.tree.query.ctes.map(({ name }) => [name.start, { start: name.start, end: -1 }]));
  let open: { end: number } | undefined;
  let [depth, pastAs] = [0, false];
  for (const { key, start, end } of spans.size > 0 ? parsed.tokens : []) {
    if (spans.has(start)) [open, depth, pastAs] = [spans.get(start), 0, false];
    if (key === '(') depth++;
    if (key === 'as') pastAs = true;
    if (key === ')' && --depth === 0 && pastAs && open?.end === -1) open.end = end;
  }
  const found = [...resolution.sites.cteUses].flatMap(([node, { cte }]) => {
    const span = spans.get(cte.name.start);
    return span && span.start < node.start && node.start < span.end ? span : [];
  });
  return [...new Set(found)];
}
