/** The models, seeds, snapshots and sources of dbt's `manifest.json`, with their tests and constraints. */
import type { CatalogColumn, CatalogTable } from '@sqlmoat/core/driver';
import { isUniqueColumn } from '@sqlmoat/core/guard';
import * as z from 'zod/mini';
import { isRecord, valueAt } from '../../staging/data.js';
import { listOf } from '../items.js';
import { type DeclaredJoin, type Description, type Model, nameOf, type Place } from '../model.js';
import { cannot, type Omissions, shaped } from '../omissions.js';
import { columnOf, type Relation, relationOf, type Tables } from '../tables.js';
import { isPersonal } from './personal.js';

const words = z.nullish(z.string());
const labels = { meta: z.optional(z.unknown()), tags: z.optional(z.unknown()), config: z.optional(z.unknown()) };
const constraints = listOf(
  z.object({
    type: z.string(),
    columns: listOf(z.string()),
    to: words,
    to_columns: listOf(z.string()),
    expression: words,
  }),
);
const tableNode = z.object({
  name: z.string(),
  resource_type: z.string(),
  source_name: words,
  version: z.optional(z.unknown()),
  latest_version: z.optional(z.unknown()),
  database: words,
  schema: words,
  alias: words,
  identifier: words,
  description: words,
  columns: z.nullish(z.record(z.string(), z.object({ name: words, description: words, constraints, ...labels }))),
  constraints,
  ...labels,
});
const testNode = z.object({
  attached_node: words,
  column_name: words,
  depends_on: z.object({ nodes: listOf(z.string()) }),
  config: z.nullish(z.object({ where: words })),
  test_metadata: z.object({ name: z.string(), kwargs: z.record(z.string(), z.unknown()) }),
});

type TableNode = z.output<typeof tableNode>;
type TestNode = z.output<typeof testNode>;
type Constraint = z.output<typeof constraints>[number];

/** The nodes of a manifest. */
export class Nodes {
  readonly #tables = new Map<string, TableNode>();
  readonly #tests: TestNode[] = [];

  constructor(
    manifest: Readonly<Record<string, unknown>>,
    private readonly omissions: Omissions,
  ) {
    const all = [manifest.nodes, manifest.sources].flatMap((nodes) => (isRecord(nodes) ? Object.entries(nodes) : []));
    for (const [id, node] of all) {
      const type = String(valueAt(node, ['resource_type']));
      const isStored = valueAt(node, ['config', 'materialized']) !== 'ephemeral';
      if (valueAt(node, ['config', 'enabled']) === false) continue;
      if (/^(model|seed|snapshot|source)$/.test(type) && isStored)
        omissions.attempt('table', id, () => this.#tables.set(id, shaped(node, tableNode)));
      else if (/^(unique|relationships(_where)?)$/.test(String(valueAt(node, ['test_metadata', 'name']))))
        omissions.attempt('test', id, () => this.#tests.push(shaped(node, testNode)));
    }
  }

  /** The tables that the project builds. Its sources stay where they are, whoever builds it. */
  get relations(): Relation[] {
    return [...this.#tables.values()].filter((node) => node.resource_type !== 'source').map(relationOfNode);
  }

  /** `keys` are further columns that are known to be unique. */
  read(tables: Tables, keys: readonly CatalogColumn[]): Pick<Model, 'descriptions' | 'personal' | 'joins'> {
    const descriptions: Description[] = [];
    const personal: Place[] = [];
    const unique = new Set(keys);
    const references: [name: string, ends: () => [Place, Place]][] = [];
    const placeOf = (node: TableNode | undefined, name: unknown): Place => {
      const table = tables.find(relationOfNode(node ?? cannot('One of its ends is not a table.')));
      return { table, column: columnOf(table, String(name)) };
    };

    for (const node of this.#tables.values()) {
      const columns = Object.entries(node.columns ?? {}).map(([key, column]) => ({
        ...column,
        name: column.name ?? key,
      }));
      const own = [
        ...node.constraints,
        ...columns.flatMap((it) => it.constraints.map((rule) => ({ ...rule, columns: [it.name] }))),
      ];
      const saysNothing = !node.description && columns.length === 0 && own.length === 0 && !isPersonal(node);
      const table = saysNothing
        ? undefined
        : this.omissions.attempt('table', labelOf(node), () => tables.find(relationOfNode(node)));
      if (!table) continue;
      if (node.description) descriptions.push({ table, text: node.description });
      if (isPersonal(node) && !columns.some(isPersonal))
        this.omissions.add('mask', table.name, 'The table is marked as personal, but none of its columns is.');
      for (const written of columns.filter((it) => it.description || isPersonal(it))) {
        const place = this.#columnPlace(table, written.name, isPersonal(written));
        if (place && isPersonal(written)) personal.push(place);
        if (place?.isWhole && written.description) descriptions.push({ ...place, text: written.description });
      }
      for (const rule of own) {
        const name = `${table.name}.${rule.columns.join(', ')}`;
        if (rule.type === 'foreign_key') references.push([name, () => this.#foreignKey(node, rule, tables, placeOf)]);
        else if (/^(primary_key|unique)$/.test(rule.type) && rule.columns.length === 1)
          this.omissions.attempt('key', name, () => unique.add(placeOf(node, rule.columns[0]).column));
      }
    }

    for (const test of this.#tests) {
      const { name, kwargs: given } = test.test_metadata;
      const kwargs = isRecord(given.arguments) ? { ...given, ...given.arguments } : given;
      const among = test.depends_on.nodes.flatMap((id) => this.#tables.get(id) ?? []);
      const node = this.#tables.get(test.attached_node ?? '') ?? referenced(kwargs.model, among);
      const column = test.column_name ?? kwargs.column_name;
      if (name !== 'unique') {
        references.push([
          `${node?.name}.${column}`,
          () => [placeOf(node, column), placeOf(referenced(kwargs.to, among), kwargs.field)],
        ]);
      } else if (node && !test.config?.where) {
        const table = tables.lookFor(relationOfNode(node));
        for (const key of table?.columns ?? [])
          if (key.name.toLowerCase() === String(column).toLowerCase()) unique.add(key);
      }
    }

    const isKey = ({ table, column }: Place): boolean => unique.has(column) || isUniqueColumn(table, column.name);
    const joins = references.flatMap(
      ([name, ends]) =>
        this.omissions.attempt('relationship', name, (): DeclaredJoin => {
          const [from, to] = ends();
          // A wrong `many_to_one` would let a join inflate a metric.
          if (!isKey(to)) cannot(`Nothing says that ${nameOf(to)} is unique. Give it a unique test.`);
          return { from, to, cardinality: isKey(from) ? 'one_to_one' : 'many_to_one' };
        }) ?? [],
    );
    return { descriptions, personal, joins };
  }

  /** dbt names a field of a nested column as `address.street`. If that is personal, the whole column is withheld. */
  #columnPlace(table: CatalogTable, name: string, isMarked: boolean): (Place & { isWhole: boolean }) | undefined {
    const isWhole = !name.includes('.') || table.columns.some((column) => column.name === name);
    const stored = isWhole || !isMarked ? name : (name.split('.')[0] ?? name);
    const column = this.omissions.attempt(isMarked ? 'mask' : 'description', `${table.name}.${name}`, () =>
      columnOf(table, stored),
    );
    return column && { table, column, isWhole };
  }

  /** Its other end is given by `to` and `to_columns` or, before dbt 1.9, by an `expression` such as `shop.customers (id)`. */
  #foreignKey(
    node: TableNode,
    { columns, to, to_columns, expression }: Constraint,
    tables: Tables,
    placeOf: (node: TableNode | undefined, name: unknown) => Place,
  ): [Place, Place] {
    if (columns.length !== 1) cannot('A relationship in the config joins on one column.');
    const [, written = '', key = ''] = to
      ? ['', to, to_columns[0]]
      : (/^([^(]+)\(([^(),]+)\)\s*$/.exec(expression ?? '') ?? []);
    if (!written || !key) cannot('It does not say which column it refers to.');
    const from = placeOf(node, columns[0]);
    if (/\b(ref|source)\s*\(/.test(written))
      return [from, placeOf(referenced(written, [...this.#tables.values()]), key)];
    const table = tables.find(relationOf(written));
    return [from, { table, column: columnOf(table, key.trim()) }];
  }
}

function relationOfNode({ database, schema, alias, identifier, name }: TableNode): Relation {
  return { database, schema, name: alias ?? identifier ?? name };
}

function labelOf(node: TableNode): string {
  return node.source_name ? `${node.source_name}.${node.name}` : node.name;
}

/** The node that a `ref('orders')` or `source('shop', 'orders')` in some Jinja means. */
function referenced(template: unknown, among: readonly TableNode[]): TableNode | undefined {
  const [, kind, args = ''] = /\b(ref|source)\s*\(([^)]*)\)/.exec(String(template)) ?? [];
  const [, positional = '', version] = /^(.*?)(?:,\s*(?:v|version)\s*=\s*['"]?([\w.]+)['"]?\s*)?$/s.exec(args) ?? [];
  const [name, holder] = [...positional.matchAll(/['"]([^'"]*)['"]/g)].map(([, text]) => text).reverse();
  const named = among.filter(
    (node) => node.name === name && (kind === 'source' ? node.source_name === holder : !node.source_name),
  );
  const [only, other] =
    named.length > 1
      ? named.filter((node) => String(node.version) === (version ?? String(node.latest_version)))
      : named;
  return other ? undefined : only;
}
