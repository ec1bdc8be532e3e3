import { type Refusal, refusal } from '../model/refusal.js';
import { isOutOfSight, isSelectAlias, nearestColumns } from '../resolve/suggestions.js';
import { dotted } from '../sql/nodes.js';
import { shown } from '../sql/refuse.js';
import type { Token } from '../sql/token.js';
import type { Name } from '../sql/tree.js';
import { type GateInput, listed, suggested } from './gate.js';

const ALIAS_ADVICE = 'Where a select alias is out of sight, repeat its expression, or select it in a subquery first. ';
const SIGHT_ADVICE =
  "That table is out of sight there. ON sees only the tables joined so far, a subquery in FROM sees the others only under LATERAL, and a subquery's own tables are not seen outside it. ";

/** Refuses a column that is hidden or does not exist. The resolver never sees a hidden one, so they cannot differ. */
export function columnScope({ resolution, policy, dialect, parsed }: GateInput): Refusal | undefined {
  const { missing } = resolution;
  if (!policy || missing.length === 0) return undefined;
  const near = suggested(missing, (name) => nearestColumns(name, resolution, dialect));
  const alias = missing.slice(0, 10).some((name) => isSelectAlias(name, resolution)) ? ALIAS_ADVICE : '';
  const sight = missing.slice(0, 10).some((name) => isOutOfSight(name, resolution)) ? SIGHT_ADVICE : '';
  const quoted = missing
    .slice(0, 10)
    .find(([first, more]) => first?.quoted && !more && standsForValue(first, parsed.tokens))?.[0];
  const text = quoted ? `Quotes like those make a name: if you mean text, write '${shown(quoted.text)}'. ` : '';
  return refusal(
    'column_scope',
    `These columns are not available: ${listed(missing.map(dotted))}.`,
    `${text}${sight}${near}${alias}Use search_objects to see the columns of each table. Write text values in single quotes.`,
  );
}

/** Whether a name stands where a string usually does, as in `status = "paid"` and `IN ("paid", "open")`. */
function standsForValue(name: Name, tokens: readonly Token[]): boolean {
  const at = tokens.findIndex(({ start }) => start === name.start);
  const before = tokens.slice(Math.max(0, at - 2), Math.max(0, at)).map(({ key }) => key);
  return /(^| )([<>=!]+|i?like|between|then|else|in \(|\|\|)$/.test(before.join(' '));
}
