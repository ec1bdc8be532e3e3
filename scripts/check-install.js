// Installs sqlmoat as a user would, in empty folders outside the checkout: from the packed tarballs, and from the
// repository's last commit. It then runs the README's commands against a real PostgreSQL.
// Arguments choose among `tarballs` and `git`.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { register } from 'tsx/esm/api';
import { buildPages, DEFAULT_PACKAGES, PACKAGES, pack, ROOT, run, stop } from './workspace.js';

const MAX_MEGABYTES = 70;
const QUERY = 'SELECT name FROM products';
/** All that an install may run. There is no compiler among them, and no pnpm. */
const PROGRAMS = ['node', 'npm', 'npx', 'git', 'sh', 'sed', 'dirname', 'uname'];

const top = mkdtempSync(join(tmpdir(), 'sqlmoat-install-'));
process.once('exit', () => rmSync(top, { recursive: true }));

const bin = folder('bin');
for (const name of PROGRAMS) {
  symlinkSync(run('sh', ['-c', `command -v ${name}`], { stdio: 'pipe' }).trim(), join(bin, name));
}
// What `npm run` and pnpm tell their scripts about the workspace must not reach the user's npm.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_(?!config_)|^npm_config_(.*prefix|user_agent|verify_deps.*)$|^NODE_PATH$/.test(name),
);
const env = { ...Object.fromEntries(inherited), PATH: bin, SQLMOAT_HOME: join(top, 'state') };

/** What to give `npm install`, and the name by which a program then imports one of our packages. */
const SOURCES = {
  tarballs: { specs: () => pack(DEFAULT_PACKAGES, folder('packed')), nameOf: (name) => `@sqlmoat/${name}` },
  git: {
    specs: () => [`git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`],
    nameOf: (name) => `sqlmoat-workspace/standalone/${name}.js`,
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES);
if (!chosen.every((source) => source in SOURCES)) stop(`Choose among ${Object.keys(SOURCES).join(' and ')}.`);

// A build that turbo restores from its cache keeps the pages of earlier builds, which would count towards the size.
buildPages();

await withShop(async (url) => {
  for (const source of chosen) {
    const cwd = folder(source);
    writeFileSync(join(cwd, 'package.json'), '{}');
    run('npm', ['install', '--no-audit', '--no-fund', ...SOURCES[source].specs()], { cwd, env });
    checkCommands(cwd);
    await checkConsole(cwd);
    checkPostgres(cwd, url);
    checkLibrary(cwd, url, SOURCES[source].nameOf);
    const megabytes = checkContents(cwd);
    console.log(`The install from ${source} works, and takes ${megabytes.toFixed(1)} MB.`);
    if (megabytes >= MAX_MEGABYTES) {
      console.error(`It must stay under ${MAX_MEGABYTES} MB.`);
      process.exitCode = 1;
    }
  }
});

/** Starts PostgreSQL as the tests do, with one small table, for as long as `work` runs. */
async function withShop(work) {
  register();
  const { startServer } = await import('../integration/src/start.ts');
  const { postgres } = await import('../integration/src/servers/postgres.ts');
  const server = await startServer('postgres');
  let shop;
  try {
    shop = await postgres.createDatabase(server, `install_${process.pid}`);
    await shop.admin("CREATE TABLE products (name text); INSERT INTO products VALUES ('kettle')");
    await work(shop.url);
  } finally {
    await shop?.drop();
    await server.stop();
  }
}

function folder(name) {
  mkdirSync(join(top, name));
  return join(top, name);
}

function checkCommands(cwd) {
  const sqlmoat = (args, input) =>
    spawnSync(join(cwd, 'node_modules/.bin/sqlmoat'), args, { cwd, env, input, encoding: 'utf8' });
  const json = (args, status) => {
    const result = sqlmoat([...args, '--format', 'json']);
    assert.equal(result.status, status, result.stderr);
    return JSON.parse(status === 0 ? result.stdout : result.stderr);
  };
  assert.match(json(['query', '--demo', 'SELECT email FROM customers'], 0).data.rows[0][0], /^\*\*\*@/);
  assert.equal(json(['query', '--demo', 'DELETE FROM customers'], 1).refusal.rule, 'read_only');
  assert.equal(json(['check', '--dialect', 'postgres', 'SELECT 1'], 0).status, 'ok');
  assert.equal(sqlmoat(['audit', 'verify']).status, 0);
  assert.match(json(['query', '--url', 'duckdb:none.db', 'SELECT 1'], 3).failure.message, /@sqlmoat\/driver-duckdb/);
  assert.match(sqlmoat(['ask', '--demo', '--model', 'openai:any', 'Who?']).stderr, /npm install @sqlmoat\/ask/);
}

/** The console's pages are built apart from the code, so an install could lack them. */
async function checkConsole(cwd) {
  const stdio = ['ignore', 'pipe', 'inherit'];
  const server = spawn(join(cwd, 'node_modules/.bin/sqlmoat'), ['console', '--demo'], { cwd, env, stdio });
  try {
    const { value: link } = await server.stdout.setEncoding('utf8').iterator({ destroyOnReturn: false }).next();
    assert.ok(link, 'The console did not start.');
    const [, script] = /<script[^>]* src="(.+?)"/.exec(await (await fetch(link.trim())).text());
    assert.equal((await fetch(new URL(script, link))).status, 200);
  } finally {
    server.kill();
  }
}

/** The README's way to PostgreSQL: a query at the command line, and one from an MCP client. */
function checkPostgres(cwd, url) {
  // Offline, npx can only run what the install brought.
  const options = { cwd, env: { ...env, SQLMOAT_URL: url, npm_config_offline: 'true' }, stdio: 'pipe' };
  assert.match(run('npx', ['sqlmoat', 'query', QUERY], options), /kettle/);

  const greeting = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'check', version: '1' } };
  const input = [
    { id: 1, method: 'initialize', params: greeting },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name: 'execute_sql', arguments: { sql: QUERY } } },
  ]
    .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
    .join('');
  const lines = run('npx', ['sqlmoat', 'mcp'], { ...options, input })
    .trimEnd()
    .split('\n');
  const reply = lines.map((line) => JSON.parse(line)).find(({ id }) => id === 2);
  assert.deepEqual(JSON.parse(reply.result.content[0].text).data.rows, [['kettle']]);
}

/** A program can import core and the driver, with their types. */
function checkLibrary(cwd, url, nameOf) {
  const program = `
    import { createMoat } from '${nameOf('core')}';
    import { postgres } from '${nameOf('driver-postgres')}';
    const moat = await createMoat({
      config: { version: 1, sources: { shop: { url: '${url}', include: ['*'] } } },
      drivers: [postgres],
    });
    const answer = await moat.query('${QUERY}');
    await moat.close();
    console.log(JSON.stringify(answer.status === 'ok' ? answer.data.rows : answer));`;
  for (const file of ['program.mjs', 'program.mts']) writeFileSync(join(cwd, file), program);
  assert.deepEqual(JSON.parse(run('node', ['program.mjs'], { cwd, env, stdio: 'pipe' })), [['kettle']]);
  const strictly = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext'];
  run(join(ROOT, 'node_modules/.bin/tsc'), [...strictly, 'program.mts'], { cwd });
}

/** Gives the space on disk, in megabytes. */
function checkContents(cwd) {
  const dependenciesOf = (it) => Object.keys({ ...it.dependencies, ...it.peerDependencies });
  const shared = DEFAULT_PACKAGES.flatMap((it) => [it.name, ...Object.keys(it.dependencies ?? {})]);
  // The other engines' clients and the model SDKs are what the other packages depend on.
  const unwanted = PACKAGES.filter(({ name }) => /^@sqlmoat\/(driver-|ask)/.test(name))
    .flatMap((it) => [it.name, ...dependenciesOf(it)])
    .filter((name) => !shared.includes(name));
  const files = readdirSync(cwd, { recursive: true });
  const present = unwanted.filter((name) => files.some((file) => file.endsWith(`node_modules/${name}`)));
  assert.deepEqual(present, [], `The default install holds ${present}.`);
  return files.reduce((sum, file) => sum + lstatSync(join(cwd, file)).blocks * 512, 0) / 1e6;
}
