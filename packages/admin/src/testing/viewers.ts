/** Who the isolation check compares on a table, and which of them must share no row. */
import type { Attribute, Attributes } from '@sqlmoat/core';
import type { TableName } from '@sqlmoat/core/driver';
import type { CompiledFilter, Policy, Slot, VisibleTable } from '@sqlmoat/core/guard';

/** A principal, or a caller that the check made up, with the policy that its roles give it. */
export interface Subject {
  readonly name: string;
  readonly attributes: Attributes;
  readonly policy: Policy;
  readonly madeUp?: true;
}

/** A subject, with its filter on one table. */
export interface Viewer extends Subject {
  readonly filter: CompiledFilter;
  /** The attributes that should keep its rows apart from others'. */
  readonly keys: readonly string[];
}

const byName = new WeakMap<Policy, Map<string, VisibleTable>>();

/** The same for one table in the policies of different roles. */
export function tableKey({ schema, name }: TableName): string {
  return `${schema}\0${name}`;
}

/** A table as a policy has it, if it is in scope there. */
export function tableIn(policy: Policy, name: TableName): VisibleTable | undefined {
  const tables = byName.get(policy) ?? new Map(policy.tables.map((table) => [tableKey(table.definition), table]));
  byName.set(policy, tables);
  return tables.get(tableKey(name));
}

/** A policy's filter on a table. */
export function filterIn(policy: Policy, name: TableName): CompiledFilter | undefined {
  const table = tableIn(policy, name);
  return table && policy.filters.get(table);
}

/** The places in a filter for attributes. */
export function slotsOf(filter: CompiledFilter | undefined): Slot[] {
  return filter?.parts.filter((part) => typeof part !== 'string') ?? [];
}

/** The attributes that a filter reads. */
export function attributesOf(filter: CompiledFilter | undefined): string[] {
  return [...new Set(slotsOf(filter).map(({ attribute }) => attribute))];
}

/**
 * Whether two subjects have no value in common for one of some attributes. Tenants `7` and `'7'` are the same, and
 * `[1, 2]` and `[2, 3]` rightly share the rows of 2.
 */
export function differ(first: Subject, second: Subject, attributes: readonly string[]): boolean {
  return attributes.some((name) => {
    const [own, other] = [valuesOf(first.attributes[name]), valuesOf(second.attributes[name])];
    return !own.some((value) => other.includes(value));
  });
}

function valuesOf(attribute: Attribute | undefined): string[] {
  return [attribute ?? []].flat().map((value) => {
    const text = String(typeof value === 'boolean' ? Number(value) : value);
    return /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text) ? text.toLowerCase() : text;
  });
}

/** A made-up caller like `model`, with the `serial`th value of the right type for each of its keys. */
export function stranger(model: Viewer, serial: number): Viewer {
  const kinds = new Map(slotsOf(model.filter).map(({ attribute, kind }) => [attribute, kind]));
  const values: Partial<Record<Slot['kind'], Attribute>> = {
    uuid: `00000000-0000-4000-8000-${String(serial).padStart(12, '0')}`,
    boolean: false,
    year: 2000 + serial,
    date: `${2000 + serial}-01-01`,
    timestamp: `${2000 + serial}-01-01`,
    time: `0${serial}:00`,
  };
  const madeUp = (name: string): [string, Attribute] => [name, values[kinds.get(name) ?? 'any'] ?? String(serial)];
  const attributes = {
    ...Object.fromEntries([...kinds.keys()].map(madeUp)),
    ...model.attributes,
    ...Object.fromEntries(model.keys.map(madeUp)),
  };
  return { ...model, name: 'a made-up caller', attributes, madeUp: true };
}
