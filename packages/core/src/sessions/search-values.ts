/** How a session finds a column's values: it writes ordinary queries, and runs them as its caller. */
import type { Caller } from '../calls/caller.js';
import type { ValuesEnvelope, ValuesQuery } from '../discovery/objects.js';
import { MAX_LENGTH, MAX_VALUES, valueQueries } from '../discovery/value-queries.js';
import type { Envelope } from '../envelope.js';
import { loadDialect } from '../guard/dialects/index.js';
import { ConfigError } from '../guard/model/errors.js';
import type { Value } from '../guard/model/value.js';
import { soundSnapshot } from '../query/pipeline.js';
import { Queries } from './queries.js';
import type { Runtime, SessionOptions } from './runtime.js';

const MAX_ARGUMENT = 500;
/** The most that the list takes as JSON. */
const MAX_BYTES = 4_000;

/** Lists a column's distinct values, or the keys of its JSON objects. Every call leaves an audit row. */
export async function searchValues(
  runtime: Runtime,
  caller: Caller,
  options: SessionOptions & ValuesQuery,
): Promise<ValuesEnvelope> {
  let { source } = options;
  const plan = await runtime.call(caller, options, async (chosen, deadline) => {
    source = chosen.settings.name;
    const search = checked(options);
    const held = await soundSnapshot(chosen, deadline, false);
    let queries = valueQueries(search, held.policy, await loadDialect(held.dialect));
    if (!queries.found) {
      // The table or column may be newer than the catalog.
      const recent = await soundSnapshot(chosen, deadline, true);
      queries = valueQueries(search, recent.policy, await loadDialect(recent.dialect));
    }
    return { status: 'ok', ...queries } as const;
  });
  if (plan.status !== 'ok') return runtime.record<never>(caller, plan, { operation: 'search_values', source });

  const run = (sql: string): Promise<Envelope> =>
    new Queries(runtime, caller).run('query', sql, { source, signal: options.signal, params: plan.params });
  if (plan.keys && plan.isDocument) {
    const keys = await run(plan.keys);
    if (keys.status !== 'ok' || keys.data.rows.length > 0) return listed('keys', keys);
    // The column may hold only arrays or scalars.
    const values = await run(plan.values);
    const isEmpty = values.status === 'ok' && values.data.rows.length === 0;
    return isEmpty || cellsOf(values).some(isObject) ? listed('keys', keys) : listed('values', values);
  }
  const values = await run(plan.values);
  const cells = cellsOf(values);
  if (!plan.keys || !cells.some(isObject) || !cells.every(isJson)) return listed('values', values);
  const keys = await run(plan.keys);
  // With no pattern and no key, the text only looked like JSON.
  return keys.status === 'ok' && keys.data.rows.length === 0 && plan.params.length === 0
    ? listed('values', values)
    : listed('keys', keys);
}

function checked({ table, column, pattern }: ValuesQuery): ValuesQuery {
  const search = { table, column, pattern: pattern ?? '' };
  for (const [name, text] of Object.entries(search)) {
    if (typeof text !== 'string' || text.length > MAX_ARGUMENT || text.includes('\0'))
      throw new ConfigError(`${name} must be text of at most ${MAX_ARGUMENT} characters, with no NUL.`);
    if (name !== 'pattern' && text.trim() === '') throw new ConfigError(`${name} must not be empty.`);
  }
  return search;
}

function cellsOf(answer: Envelope): Value[] {
  return answer.status === 'ok' ? answer.data.rows.map(([cell = null]) => cell) : [];
}

/** Only the start of a long document is at hand, so these two go by that. */
function isObject(cell: Value): boolean {
  return /^\s*\{\s*["}]/.test(String(cell));
}

function isJson(cell: Value): boolean {
  return isObject(cell) || /^\s*(["[]|(null|true|false|[-\d.]*)$)/.test(String(cell));
}

function listed(what: 'values' | 'keys', answer: Envelope): ValuesEnvelope {
  if (answer.status === 'refused') return answer;
  if (answer.status === 'failed') {
    // A hint says what to change in the SQL, which the caller did not write.
    const { hint: _, ...failure } = answer.failure;
    return { ...answer, failure };
  }
  const { status, data, ...receipts } = answer;
  const items = cellsOf(answer).slice(0, MAX_VALUES).map(shortened);
  while (Buffer.byteLength(JSON.stringify(items)) > MAX_BYTES) items.pop();
  const truncated = data.truncated || items.length < data.rows.length;
  return { status, ...(what === 'keys' ? { keys: items.map(String) } : { values: items }), truncated, ...receipts };
}

function shortened(cell: Value): Value {
  const characters = typeof cell === 'string' ? [...cell] : [];
  return characters.length > MAX_LENGTH ? `${characters.slice(0, MAX_LENGTH).join('')}…` : cell;
}
