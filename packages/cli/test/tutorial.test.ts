import { readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sandbox } from './support.js';

const page = readFileSync(new URL('../../../docs/tutorial.md', import.meta.url), 'utf8');
const blocks = [...page.matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, text]) => ({ language, text }));

/** Output without what differs between runs: ids, times, durations, the log's head, and so the widths of columns. */
const steady = (output: string) =>
  output
    .replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, 'ID')
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, 'TIME')
    .replace(/\d+ │ (?=SELECT|DELETE)/g, 'MS │ ')
    .replace(/(?<=^Head: \d+:)[0-9a-f]{64}/m, 'HASH')
    .replace(/([ ─])\1+/g, '$1');

it('prints what the tutorial shows, from init to a connected agent', { timeout: 120_000 }, async () => {
  const box = sandbox();
  const here = (text: string) => text.replaceAll('/path/to/shop', realpathSync(box.dir));
  const checked = [];

  async function command(line: string, shown: string) {
    const via = ['sh', '-c', `node=$0 bin=$1; npx() { shift; "$node" "$bin" "$@"; }\n${line} 2>&1`];
    const { code, stdout } = await box.run([], { via });
    expect(steady(stdout), line).toBe(steady(here(shown)));
    expect(code, line).toBe(shown.startsWith('Refused') ? 1 : 0);
    checked.push(line);
  }

  let agent: Awaited<ReturnType<typeof box.mcp>>;
  let answer: object;
  for (const { language, text } of blocks) {
    if (text.startsWith('sqlite3 shop.db')) {
      rmSync(join(box.dir, 'shop.db'));
      box.database('shop.db', /<<'SQL'\n(.*)^SQL$/ms.exec(text)[1]);
    } else if (language === 'yaml') {
      box.write('sqlmoat.yaml', text);
    } else if (language === 'console') {
      for (const [, line, shown] of text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) await command(line, shown);
    } else if (language === 'json') {
      const json = JSON.parse(here(text));
      if (json.mcpServers) {
        const [subcommand, ...args] = json.mcpServers.shop.args;
        expect(subcommand).toBe('mcp');
        agent = await box.mcp(args);
        expect(await agent.tools()).toHaveLength(5);
      } else if (json.arguments) {
        answer = await agent.call(json.name, json.arguments);
      } else {
        expect(steady(JSON.stringify(answer))).toBe(steady(JSON.stringify(json)));
        checked.push('the answer');
      }
    }
  }
  expect(checked).toHaveLength(page.match(/^\$ /gm).length + 1);
});
