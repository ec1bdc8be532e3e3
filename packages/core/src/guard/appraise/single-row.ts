import type { Survey } from '../resolve/survey.js';
import type { Query, Select } from '../sql/tree.js';
import type { Appraiser } from './appraiser.js';
import { conjunctsOf } from './layout.js';
import { isNumber, type Type } from './types.js';

/** Whether a query surely has at most one row. `trustsKeys` tells that the engine enforces unique keys. */
export function hasOneRow({ body, limits }: Query, survey: Survey, appraiser: Appraiser, trustsKeys: boolean): boolean {
  const block = body.kind === 'select' ? survey.blockOf(body) : undefined;
  if (body.kind !== 'select' || !block) return false;
  // An aggregate of outer columns alone belongs to the outer query.
  const sums = block.aggregates.some(
    ({ partition, reads }) =>
      !partition && (reads.length === 0 || reads.some(({ relation }) => block.relations.includes(relation))),
  );
  // A function in the select list can return a set. Any that does counts as raising, so it needs no check here.
  if (body.groupBy === undefined && (sums || body.from.length === 0)) return true;
  return (
    (limits.length === 1 && isLimitOfOne(limits[0], survey)) || (trustsKeys && looksUpKey(body, survey, appraiser))
  );
}

/** The tree does not tell LIMIT from OFFSET, or show WITH TIES, so the words around the number are read. */
function isLimitOfOne(limit: Query['limits'][number] | undefined, survey: Survey): boolean {
  if (limit?.kind !== 'literal' || limit.value !== '1') return false;
  const at = survey.tokens.findIndex(({ start }) => start === limit.start);
  return survey.tokens[at - 1]?.key === 'limit' && survey.tokens[at + 1]?.key === ')';
}

/** Whether a SELECT reads one table, and equates each column of a unique key with a value from outside. */
function looksUpKey(select: Select, survey: Survey, appraiser: Appraiser): boolean {
  const [relation, second] = survey.blockOf(select)?.relations ?? [];
  const table = relation?.use?.table?.definition;
  // A parent's key is not unique over its children.
  if (!relation || second || !table || table.drawsOn || !select.where || select.groupingSets) return false;
  const equated = conjunctsOf(select.where).flatMap((test) => {
    const isEquality = test.kind === 'comparison' && test.operator === '=' && test.right[0]?.kind !== 'subquery';
    const [pair] = (isEquality && appraiser.pairsOf(test)) || [];
    const [own, other] = pair?.[1].stored?.use === relation.use ? [pair?.[1], pair?.[0]] : (pair ?? []);
    const isKeyed = own?.stored?.use === relation.use && other && !other.names.has(relation);
    return isKeyed && own?.stored && findsOne(own.type, other.type) ? own.stored.column.definition.name : [];
  });
  return [table.primaryKey ?? [], ...(table.uniqueKeys ?? [])].some(
    (key) => key.length > 0 && key.every((name) => equated.includes(name)),
  );
}

/** Several texts can equal one number, or one text of another collation, and several integers one float. */
function findsOne(key: Type, value: Type): boolean {
  if (isNumber(key) && value.kind === 'integer') return true;
  return value.untyped ? !isNumber(key) : value.declared === key.declared && value.collation === key.collation;
}
