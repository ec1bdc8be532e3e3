import { parsePostgresRoutine } from '@sqlmoat/core/guard';
import type { ObjectIdentity } from '../identity.js';

/** What is wrong with a text as the replacement of a routine whose definition is `current`, if anything. */
export async function postgresFault(
  sql: string,
  identity: ObjectIdentity,
  current: string,
): Promise<string | undefined> {
  const [next, before] = [await parsePostgresRoutine(sql), await parsePostgresRoutine(current)];
  if ('fault' in next) return next.fault;
  if ('fault' in before) return 'is a routine whose present definition cannot be parsed';
  if (!next.replaces) return 'must start with CREATE OR REPLACE';
  const [schema, name] = next.name;
  if (next.kind !== identity.kind || next.name.length !== 2 || schema !== identity.schema || name !== identity.name) {
    return 'does not name the routine of its header, with its schema';
  }
  const same =
    next.inputs.length === before.inputs.length && next.inputs.every((type, at) => sameType(type, before.inputs[at]));
  return same ? undefined : 'changes the types of the parameters, which would create another overload';
}

/** A type without a schema may be the same one. If it proves not to be, the deployment is rolled back. */
function sameType(one: readonly string[], other: readonly string[] = []): boolean {
  return one.at(-1) === other.at(-1) && (one.length === 1 || other.length === 1 || one.join() === other.join());
}
