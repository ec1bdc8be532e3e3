import * as z from 'zod/mini';
import type { ConfigKey, Field } from '../guard/model/keys.js';
import { configKeys, configSchema } from './schema.js';

type Node = z.core.JSONSchema.BaseSchema;

const VARIABLE: Node = { type: 'string', pattern: '\\$\\{' };

/** The config's JSON Schema, for editors. */
export function configJsonSchema(): object {
  const schema = z.toJSONSchema(configSchema, { target: 'draft-7' });
  return { $schema: schema.$schema, title: 'sqlmoat.yaml', ...asWritten(schema, { keys: configKeys }), type: 'object' };
}

/** The generated schema describes a loaded config. A file may also have empty sections and `${NAME}` for any scalar. */
function asWritten(node: Node, { keys = {}, item }: Pick<Field, 'keys' | 'item'> = {}, inherits = false): Node {
  const { properties, additionalProperties: entries, items, ...rest } = node;
  if (node.type !== 'object' && node.type !== 'array') {
    return node.type === undefined || (node.type === 'string' && !node.enum) ? node : { anyOf: [rest, VARIABLE] };
  }
  const inner = (child: unknown, field: Field | undefined, inherited?: boolean): Node | undefined =>
    typeof child === 'object' ? asWritten(child as Node, field, inherited) : (child as undefined);
  const described = Object.entries(keys).map(([name, key]) => [
    name,
    {
      ...(inherits ? { description: key.description } : annotationsOf(key)),
      ...inner(properties?.[name], key.field, key.inherits),
    },
  ]);
  const children = {
    properties: properties && Object.fromEntries(described),
    additionalProperties: inner(entries, item),
    items: inner(items, item),
  };
  return { ...rest, type: node.required ? node.type : [node.type, 'null'], ...children } as Node;
}

/** Editors show a key's description on hover, but not its `default`. */
function annotationsOf({ description, default: value }: ConfigKey): Node {
  if (value === undefined) return { description };
  const shown = Array.isArray(value) ? value.join(', ') || 'none' : String(value);
  return { description: `${description} Default ${shown}.`, default: value };
}
