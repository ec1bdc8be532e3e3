import {
  type Cell,
  type ConfigColumn,
  checkReferences,
  edited,
  fromCell,
  type Tables,
  VARIABLES,
  valueAt,
  variableCell,
  withChanges,
} from '@sqlmoat/admin/staging';
import { ConfigError, loadConfig } from '@sqlmoat/core';
import { isRecord, type Tool } from '@sqlmoat/mcp';
import * as z from 'zod';
import { type Admin, adminTool } from './admin-tool.js';

const variable_name = z.string().describe('From list_variables, such as defaults.rows');

/** The tools that read and stage the rows of `global_variables`. */
export function variableTools(admin: Admin): Tool[] {
  const { stage } = admin;
  const describe = async ({
    name,
  }: ConfigColumn): Promise<{ variable_name: string; value: Cell; live_value: Cell }> => ({
    variable_name: name,
    value: cellOf((await stage.current()).tables, name),
    live_value: cellOf((await stage.live()).tables, name),
  });
  return [
    adminTool(admin, {
      name: 'get_config',
      description: "Get one variable's staged value and its live value. Without a name, get them all.",
      input: { variable_name: variable_name.optional() },
      async run({ variable_name: name }, { entry }) {
        if (!name) return { variables: await Promise.all(VARIABLES.map(describe)) };
        entry.params = [name];
        return describe(variableNamed(name));
      },
    }),
    adminTool(admin, {
      name: 'set_config',
      description: 'Stage a value for one variable. It is not live until reload_config.',
      writes: true,
      input: {
        variable_name,
        value: z
          .custom<unknown>((value) => value !== undefined, 'Missing')
          .meta({ type: 'string', description: 'A number, or JSON for a list. Empty goes back to the default' }),
      },
      async run({ variable_name: name, value }, { entry }) {
        const text = (typeof value === 'string' ? value : JSON.stringify(value)).trim();
        entry.params = [name, text];
        const variable = variableNamed(name);
        const draft = await stage.editable();
        const to = fromCell(variable.kind, text || null, variable.path);
        await checkValue(variable, valueAt(draft.base.data, variable.path), to);
        const cells = new Map(draft.tables.global_variables?.map(([key = null, cell = null]) => [key, cell]));
        // A key that the file sets is removed by a NULL, where showing its default would write that default.
        const removed = to === undefined && valueAt(draft.base.data, variable.path) !== undefined;
        cells.set(variable.name, removed ? null : variableCell(variable, to));
        stage.draft = edited(draft, { ...draft.tables, global_variables: [...cells] });
        return { ...(await describe(variable)), message: 'Staged. reload_config makes it live.' };
      },
    }),
    adminTool(admin, {
      name: 'list_variables',
      description: 'List the default limits and service settings, with their staged and live values.',
      input: { filter: z.coerce.string().optional().describe('Part of a name; % and * stand for any text') },
      async run({ filter = '' }, { entry }) {
        entry.params = filter ? [filter] : null;
        const variables = await Promise.all(VARIABLES.filter(({ name }) => matches(name, filter)).map(describe));
        entry.row_count = variables.length;
        return { variables };
      },
    }),
  ].map(withAliases);
}

/** Unknown arguments are ignored, so `name` would get every variable, and the table's own column name would fail. */
function withAliases(tool: Tool): Tool {
  const renamed = (args: unknown): unknown =>
    isRecord(args)
      ? { ...args, variable_name: args.variable_name ?? args.name, value: args.value ?? args.variable_value }
      : args;
  return {
    ...tool,
    accepts: (args) => tool.accepts(renamed(args)),
    call: (args, context) => tool.call(renamed(args), context),
  };
}

function cellOf(tables: Tables, name: string): Cell {
  return tables.global_variables?.find(([key]) => key === name)?.[1] ?? null;
}

/** The section may be left out, as no two variables differ only in it. */
function variableNamed(given: string): ConfigColumn {
  const wanted = given.trim().toLowerCase();
  const variable = VARIABLES.find(({ name, path }) => name === wanted || path.slice(1).join('.') === wanted);
  if (variable) return variable;
  throw new ConfigError(
    `There is no variable named ${JSON.stringify(given.slice(0, 100))}. Connections, write scopes and tokens cannot ` +
      `be changed here. The variables are ${VARIABLES.map(({ name }) => name).join(', ')}.`,
  );
}

function matches(name: string, filter: string): boolean {
  let at = 0;
  for (const part of filter.trim().toLowerCase().split(/[%*]/)) {
    at = name.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return true;
}

/** Puts one value through the config's own checks. Those of `jwt` span several keys, and wait for `reload_config`. */
async function checkValue({ path }: ConfigColumn, from: unknown, to: unknown): Promise<void> {
  checkReferences({ path, from, to });
  if (to === undefined || path.includes('jwt')) return;
  const least = { sources: { any: { url: 'sqlite::memory:' } } };
  await loadConfig(withChanges(least, [{ path, from, to }]) as typeof least);
}
