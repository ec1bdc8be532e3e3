import type { ContextRule } from '@sqlmoat/core/config';
import { decide, type OwnerChoice } from '../classify/classification.js';
import type { Exported } from '../export/objects.js';
import { identityOf, type ObjectIdentity, sha256 } from '../identity.js';
import { CLASSIFICATION, type Row, type Writes } from './table.js';

/** The key of an object's row. A hash, so that no collation takes two names for one. */
export function keyOf({ id }: Pick<Exported, 'id'>): string {
  return sha256(id);
}

/** The object that a row is about. */
export function identityOfRow(row: Row): ObjectIdentity {
  const { object_type, database_name, schema_name: schema, object_name: name, signature } = row;
  const kind = object_type as ObjectIdentity['kind'];
  return identityOf({ kind, database: database_name ?? undefined, schema, name, signature: signature ?? undefined });
}

/**
 * The inserts and updates that bring the live rows in line with some objects. Without a resolution of its own, an
 * object keeps any classification that the owner gave its row.
 */
export function rowChanges(
  objects: readonly Exported[],
  live: readonly Row[],
  rules: readonly ContextRule[] | undefined,
  resolutions: ReadonlyMap<string, OwnerChoice>,
): Omit<Writes, 'deactivate'> {
  const present = new Map(live.map((row) => [row.object_key, row]));
  const [insert, update] = [[], []] as [Row[], Row[]];
  for (const object of objects) {
    const fresh = rowOf(object, rules, resolutions.get(object.id));
    const old = present.get(fresh.object_key);
    const kept = old?.classification_source === 'OWNER' && !resolutions.has(object.id);
    const row = kept ? { ...fresh, ...Object.fromEntries(CLASSIFICATION.map((field) => [field, old[field]])) } : fresh;
    if (!old) insert.push(row);
    else if (Object.entries(row).some(([field, value]) => old[field as keyof Row] !== value)) update.push(row);
  }
  return { insert, update };
}

function rowOf(object: Exported, rules: readonly ContextRule[] | undefined, resolution: OwnerChoice | undefined): Row {
  const { context, description, tags, status, classified_by } = decide(object, rules, resolution);
  return {
    object_key: keyOf(object),
    object_type: object.kind,
    database_name: object.database ?? null,
    schema_name: object.schema,
    object_name: object.name,
    signature: object.signature ?? null,
    column_names: JSON.stringify(object.details.columns?.map(({ name }) => name) ?? []),
    definition_sha256: object.definition_sha256,
    context,
    description,
    tags: JSON.stringify(tags),
    classification_status: status,
    classification_source: classified_by,
  };
}
