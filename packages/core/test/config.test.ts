import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { afterAll, describe, expect, test } from 'vitest';
import { configJsonSchema } from '../src/config/json-schema.js';
import { configForUrl, loadConfig, parseConfig } from '../src/config/load.js';
import { sourceSettings } from '../src/config/sources.js';
import { ConfigError } from '../src/guard/model/errors.js';

const folder = mkdtempSync(join(tmpdir(), 'sqlmoat-config-'));
afterAll(() => rmSync(folder, { recursive: true }));

const env = { SHOP_URL: 'postgres://app:hunter2@localhost/shop', ROWS: '50', EMPTY: '' };
const parse = async (text) => (await parseConfig(text, 'sqlmoat.yaml', { env })).config;
const shop = (lines) => `sources:\n  shop:\n    url: sqlite:shop.db\n${lines.replace(/^/gm, '    ')}\n`;
const errorOf = async (loading) => {
  const error = await loading.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(ConfigError);
  return error.message;
};

const FULL = `version: 1
defaults: { rows: 500, timeout_seconds: 0.5 }
sources:
  shop:
    url: \${SHOP_URL}
    schemas: [public]
    include: ["report_*"]
    exclude: ["*_backup"]
    object_types: [table, view, procedure, function]
    tables:
      customers:
        description: Käufer
        filter: tenant_id = :tenant_id
        other_columns: visible
        columns:
          email: { mask: email }
          phone: { mask: last4, filterable: true }
          password_hash: { hidden: true }
      sales.invoices: {}
      old_orders: { review_state: rejected }
    relationships:
      - { from: orders.customer_id, to: customers.id, cardinality: many_to_one }
    join_traps: off
    functions: { allow: [st_area] }
    limits: { rows: 200, memory_mb: 256, scan_bytes: 1e9 }
    require_read_only_login: false
principals:
  acme: { sources: [shop], attributes: { tenant_id: 7 } }
`;

describe('a valid file', () => {
  test('gives each source its rules, limits and connection', async () => {
    const [source] = sourceSettings(await parse(FULL), '/base');
    expect(source.connection).toMatchObject({ url: env.SHOP_URL, baseDir: '/base' });
    expect(source.connection.limits).toEqual({
      rows: 200,
      bytes: 262_144,
      timeout_seconds: 0.5,
      concurrency: 8,
      memory_mb: 256,
      scan_bytes: 1e9,
    });
    expect(source.rules.tables.customers.columns.phone).toEqual({ mask: 'last4', filterable: true });
    expect(source.rules.join_traps).toBe('off');
    expect(JSON.stringify(source.rules)).not.toContain('hunter2');
  });

  test.each([
    ['a BOM', Buffer.from(`\ufeff${FULL}`)],
    ['CRLF', Buffer.from(FULL.replaceAll('\n', '\r\n'))],
    ['CR', Buffer.from(FULL.replaceAll('\n', '\r'))],
    ['UTF-16LE', Buffer.from(`\ufeff${FULL}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${FULL}`, 'utf16le').swap16()],
    ['trailing spaces', Buffer.from(FULL.replaceAll('\n', ' \t\n'))],
    ['indents pasted from a web page', Buffer.from(FULL.replace(/^ +/gm, (indent) => '\u00a0'.repeat(indent.length)))],
    ['no-break spaces after keys', Buffer.from(FULL.replace(/^( *\w+:) /gm, '$1\u00a0'))],
    [
      'stray spaces and capitals',
      Buffer.from(FULL.replace('email: { mask: email }', '" email ": { mask : " EMAIL" }')),
    ],
    ['yes for true', Buffer.from(FULL.replace('hidden: true', 'hidden: Yes'))],
  ])('loads the same with %s', async (_, bytes) => {
    const path = join(folder, 'saved.yaml');
    writeFileSync(path, bytes);
    const loaded = await loadConfig(path, { env });
    expect(loaded.config).toEqual(await parse(FULL));
    expect(loaded.baseDir).toBe(folder);
  });

  test('may have empty sections', async () => {
    const config = await parse(
      `defaults:\nprincipals:\n${shop('include:\ntables:\n  orders:\n  users:\n    columns:\n      id:')}`,
    );
    expect(config.sources.shop).toEqual({
      url: 'sqlite:shop.db',
      include: [],
      tables: { orders: {}, users: { columns: { id: {} } } },
    });
    expect(config.principals).toEqual({});
  });

  test('may share rules through anchors and merge keys', async () => {
    const { tables } = (
      await parse(shop('tables:\n  a: &own { filter: t = :t }\n  b: *own\n  c: { <<: *own, description: C }'))
    ).sources.shop;
    expect(tables).toEqual({
      a: { filter: 't = :t' },
      b: { filter: 't = :t' },
      c: { filter: 't = :t', description: 'C' },
    });
  });

  test('keeps every digit of ids, names and passwords', async () => {
    const config = await parse(
      `${shop('password: 0123\ntables: { 007: {} }')}principals: { a: { attributes: { big: 9007199254740993, zip: 01234, n: 7 } } }`,
    );
    expect(config.sources.shop).toMatchObject({ password: '0123', tables: { '007': {} } });
    expect(config.principals.a.attributes).toEqual({ big: '9007199254740993', zip: '01234', n: 7 });
  });

  test('prints without its secrets', async () => {
    const loaded = await parseConfig(FULL, 'sqlmoat.yaml', { env });
    expect(JSON.stringify(loaded) + inspect(loaded, { depth: 9 })).not.toContain('hunter2');
  });
});

describe('variables', () => {
  test('fill numbers, take fallbacks, and can be escaped', async () => {
    const config = await parse(shop('password: $${kept}${EMPTY:-x}\nlimits:\n  rows: ${ROWS}'));
    expect(config.sources.shop).toMatchObject({ password: '${kept}x', limits: { rows: 50 } });
  });

  test('cannot add keys, and are expanded once', async () => {
    const value = 'a\n    include: ["*"] ${SHOP_URL} $&';
    const loaded = await parseConfig(shop('password: ${P}'), 'f', { env: { P: value } });
    expect((await loadConfig(loaded)).config.sources.shop).toEqual({ url: 'sqlite:shop.db', password: value });
  });
});

describe('a bad file', () => {
  test.each([
    [
      'tables:\n  t:\n    columns:\n      c: { hiden: true }',
      /line 7: sources\.shop\.tables\.t\.columns\.c\.hiden is not a known key.*"hidden"/,
    ],
    ['Tables: {}', /line 4: .*"tables"/],
    ['tables:\n  t:\n    filter:', /line 6: .*filter is empty/],
    ['tables:\n  t: { filter: "  " }', /filter is empty/],
    ['tables:\n  t:\n    filter: ${EMPTY}', /EMPTY, which is empty/],
    ['tables:\n  t:\n    filter: ! deleted', /line 6: .* must be in quotes/],
    ['tables:\n  t:\n    columns:\n      c:\n        mask:', /line 8: .*mask is empty/],
    ['tables:\n  t:\n    columns:\n      c:\n        hidden:', /hidden is empty/],
    ['tables:\n  t:\n    columns:\n      c:\n      mask: email', /columns\.mask must hold/],
    ['tables:\n  t: { columns: { c: { mask: hash } } }', /must be one of redact, email/],
    ['tables:\n  t: { filter: a = 1 }\n  t: {}', /line 6: this key appears twice/],
    ['tables:\n  t: { filter: a = 1 }\n  "t ": {}', /line 6: this key appears twice/],
    ['tables:\n  t: { columns: { __proto__: { hidden: true } } }', /cannot be a name/],
    ["tables:\n  t:\n    filter: live AND doc #>> '{org}' = :org", /line 6: .* Put the value in quotes/],
    ['exclude: a, b', /exclude must be a list/],
    ['exclude: [*_backup]', /line 4: .* must be in quotes/],
    ['schemas: [${SCHEMA}]', /put \$\{NAME\} in quotes/],
    ['limits: { rows: 0 }', /rows must be a whole number from 1/],
    ['limits: { rows: 1.000 }', /rows must be a whole number from 1/],
    ['password: ${MISSING}', /line 4: .*MISSING, which is not set/],
    ['password: ${toString}', /toString, which is not set/],
    ['password: a\npassword_command: b', /cannot be used together/],
    ['profile: p', /either a url or a profile/],
    [
      'relationships:\n  - { from: a, to: b.c, cardinality: one_to_one }',
      /line 5: .*relationships\[0\]\.from must be table\.column/,
    ],
  ])('%j names its cause', async (lines, expected) => {
    expect(await errorOf(parse(shop(lines)))).toMatch(expected);
  });

  test.each([
    ['# nothing yet', /is empty/],
    ['version: 1', /sources is missing/],
    ['sources:', /sources is empty/],
    [`\`\`\`yaml\n${shop('')}\`\`\``, /line 1: remove the Markdown/],
    ['- a', /The config must hold/],
    [`version: 2\n${shop('')}`, /line 1: version must be 1/],
    ['sources:\n\tshop: {}', /line 2: .*not tabs/],
    [`${shop('')}---\n${shop('')}`, /one YAML document/],
    [`${shop('')}principals: { a: { sources: [shpo] } }`, /names no source.*"shop"/],
    ['sources: { a: { url: "pg:" }, b: { url: "pg:" } }\nprincipals: { p: {} }', /must list its sources/],
  ])('%j names its cause', async (text, expected) => {
    expect(await errorOf(parse(text))).toMatch(expected);
  });

  test.each([
    'url: "postgres://app:hunter2@h/db',
    'url: hunter2://app:hunter2@h/db',
    'url: postgres://app:hunter2@h/db: x: y',
    'url:postgres://app:hunter2@h/db',
    'url postgres://app:hunter2@h/db: 1',
    'password hunter2: 1',
    'password: *hunter2',
    'password: !hunter2 x',
    'password: |hunter2',
    'password: "\\hunter2"',
    'password: [hunter2]',
    'password: a${hunter2',
    'limits: { rows: "${SHOP_URL}" }',
    'join_traps: ${SHOP_URL}',
  ])('%j is not quoted', async (line) => {
    expect(await errorOf(parse(`sources:\n  shop:\n    ${line}\n`))).not.toContain('hunter2');
  });

  test('that is missing or is a URL says so', async () => {
    expect(await errorOf(loadConfig(join(folder, 'none.yaml')))).toMatch(/no config file.*sqlmoat init/);
    expect(await errorOf(loadConfig(env.SHOP_URL))).not.toContain('hunter2');
  });

  test.each([
    ['a legacy code page', Buffer.from(FULL, 'latin1')],
    ['UTF-16 with no byte order mark', Buffer.from(shop('include: [a]'), 'utf16le')],
    ['UTF-16 that is cut short', Buffer.from(`\ufeff${FULL}`, 'utf16le').subarray(0, -1)],
    ['UTF-16 with half of a pair', Buffer.from(`\ufeff${FULL}# \ud800`, 'utf16le')],
  ])('in %s is refused by name', async (_, bytes) => {
    writeFileSync(join(folder, 'odd.yaml'), bytes);
    expect(await errorOf(loadConfig(join(folder, 'odd.yaml')))).toMatch(/odd\.yaml is not UTF-8.*Save it as UTF-8/);
  });

  test('keeps a replacement character that its author wrote', async () => {
    writeFileSync(join(folder, 'kept.yaml'), shop('include: [caf\ufffd]'));
    expect((await loadConfig(join(folder, 'kept.yaml'))).config.sources.shop.include).toEqual(['caf\ufffd']);
  });
});

describe('an object', () => {
  test('is validated like a file, and copied', async () => {
    const config = configForUrl('sqlite:a.db');
    const loaded = await loadConfig(config);
    config.sources.default.include.push('later');
    expect(loaded.config.sources.default.include).toEqual(['*']);
    expect(await errorOf(loadConfig({ sources: { a: { url: 'sqlite:a', exlude: [] } } }))).toMatch(
      /^sources\.a\.exlude .*"exclude"/,
    );
    expect(await errorOf(loadConfig(undefined))).toMatch(/The config must hold/);
  });

  test('cannot lose its rules to a Map', async () => {
    const tables = { t: new Map([['filter', 'a = 1']]) };
    expect(await errorOf(loadConfig({ sources: { a: { url: 'sqlite:a', tables } } }))).toMatch(/plain data/);
  });
});

test('the policy hash follows the rules, not their order or the connection', () => {
  const hash = (source) => sourceSettings({ sources: { s: source } }, '/')[0].policyHash;
  const first = hash({ url: 'sqlite:a', tables: { a: {}, b: { filter: 'x = 1' } } });
  expect(hash({ tables: { b: { filter: 'x = 1' }, a: {} }, url: 'sqlite:b', password: 'p' })).toBe(first);
  expect(hash({ url: 'sqlite:a', tables: { a: {}, b: { filter: 'x = 2' } } })).not.toBe(first);
});

test('the published JSON Schema is current (update it with -u)', async () => {
  const published = readFileSync(new URL('../sqlmoat.schema.json', import.meta.url), 'utf8');
  const generated = configJsonSchema();
  // The formatter lays the file out, so only its content is compared.
  const same = JSON.stringify(JSON.parse(published)) === JSON.stringify(generated);
  await expect(same ? published : JSON.stringify(generated, null, 2)).toMatchFileSnapshot('../sqlmoat.schema.json');
});
