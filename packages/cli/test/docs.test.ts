import { readFileSync } from 'node:fs';
import { createMoat, FAILURE_EXIT_CODES, loadConfig, RULES } from '@sqlmoat/core';
import { DEFAULT_LIMITS, SERVICE_DEFAULTS } from '@sqlmoat/core/config';
import { applyMask } from '@sqlmoat/core/guard';
import { AgentTools } from '@sqlmoat/mcp';
import { Command } from 'commander';
import { expect, it, onTestFinished, vi } from 'vitest';
import { configJsonSchema } from '../../core/src/config/json-schema.js';
import { COLUMNS } from '../../store/src/audit/rows.js';
import { COMMANDS } from '../src/commands/index.js';
import { sandbox, shopConfig } from './support.js';

const page = (name: string) => readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), 'utf8');

/** The rows of the first table under a heading, without code marks. */
function table(name: string, heading: string) {
  const lines = /(^\|.*\n)+/m
    .exec(page(name).split(`# ${heading}\n`)[1])[0]
    .trim()
    .split('\n');
  return lines.slice(2).map((line) =>
    line
      .replaceAll('`', '')
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

it('lists the exit codes', () => {
  const documented = table('reference/cli', 'Exit codes').map(([code, outcome]) => [outcome, Number(code)]);
  expect(documented).toEqual([['ok', 0], ['refused', 1], ...Object.entries(FAILURE_EXIT_CODES)]);
});

it('lists the rules in gate order', () => {
  expect(table('reference/cli', 'Refusal rules').map((row) => row.slice(0, 2))).toEqual(Object.entries(RULES));
});

it('lists every command', async () => {
  const documented = table('reference/cli', 'Commands').map(([usage]) => usage);
  for (const [name, , load] of COMMANDS) {
    const command = new Command(name);
    (await load()).define(command);
    const usages =
      command.commands.length > 0 ? command.commands.map((sub) => `${name} (.*\\|)?${sub.name()}`) : [name];
    for (const usage of usages) expect(documented).toContainEqual(expect.stringMatching(`^${usage}\\b`));
  }
});

it("gives the service's defaults", () => {
  const defaults = table('guides/service', 'Settings').map(([key, value]) => [
    key,
    value === 'none' ? [] : Number(value),
  ]);
  expect(Object.fromEntries(defaults)).toMatchObject(SERVICE_DEFAULTS);
});

it('gives the default limits', () => {
  const defaults = table('reference/configuration', 'Limits').map(([key, value]) => [key, Number(value)]);
  expect(Object.fromEntries(defaults)).toMatchObject(DEFAULT_LIMITS);
});

it('names every key of the config, of a source and of a table', () => {
  const { properties: top } = configJsonSchema();
  const { properties: source } = top.sources.additionalProperties;
  const { properties: rule } = source.tables.additionalProperties;
  for (const key of [top, source, rule, top.defaults.properties].flatMap(Object.keys)) {
    expect(page('reference/configuration')).toMatch(new RegExp(`\`${key}\`|^${key}:`, 'm'));
  }
});

it('shows what each mask does', () => {
  const examples = [...page('reference/configuration').matchAll(/^\| `(\w+)` +\| `(.+)` +\| `(.+)` +\|$/gm)];
  expect(examples).toHaveLength(3);
  for (const [, mask, value, shown] of examples) expect(applyMask(mask, value)).toBe(shown);
});

it('lists the tools with their arguments', async () => {
  const moat = await createMoat({ config: shopConfig() });
  const tools = new AgentTools(moat).offeredTo(moat.agentSession()).map((tool) => {
    const { properties, required = [] } = tool.listing().inputSchema;
    const names = Object.keys(properties).map((name) => (required.includes(name) ? name : `${name}?`));
    return [tool.name, names.join(', ') || 'none'];
  });
  expect(table('guides/mcp', 'Tools').map((row) => row.slice(0, 2))).toEqual(tools);
});

it("lists the audit log's columns", () => {
  const documented = table('guides/audit', 'Columns').flatMap(([names]) => names.split(', '));
  expect(documented.sort()).toEqual(['seq', 'hash', ...COLUMNS].sort());
});

it.each(['reference/cli', 'guides/audit'])('opens %s.md with commands that run', async (name) => {
  const box = sandbox(shopConfig());
  box.write('report.sql', 'SELECT * FROM orders');
  box.write('new.yaml', JSON.stringify(shopConfig()));
  const { audit_id } = await (await box.moat()).query('SELECT 1');
  const script = /```sh\n(.*?)```/s.exec(page(name))[1].replace(' ID', ` ${audit_id}`);
  const via = ['sh', '-ec', `node=$0 bin=$1; sqlmoat() { "$node" "$bin" "$@"; }\n${script}`];
  expect(await box.run([], { via })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Reads: orders|The log verifies/),
  });
});

it.each(['guides/mcp', 'guides/service', 'guides/deployment'])(
  'has config examples that load, in %s.md',
  async (name) => {
    const examples = [...page(name).matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text);
    expect(examples).not.toEqual([]);
    const box = sandbox();
    vi.stubEnv('SHOP_PASSWORD', 'secret');
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const text of examples) {
      const whole = /^sources:/m.test(text) ? text : `sources: { shop: { url: "sqlite:shop.db" } }\n${text}`;
      await expect(loadConfig(box.write('example.yaml', whole))).resolves.toBeDefined();
    }
  },
);
