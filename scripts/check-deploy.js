// Checks the deployment files without a container engine. It lints and renders them, carries out the Dockerfile's steps
// in a scratch folder, and starts the result on each config that they ship. It needs Linux, helm, docker-compose and nginx.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT, run } from './workspace.js';

const { parseAllDocuments } = createRequire(join(ROOT, 'packages/core/'))('yaml');

const BUILD_ARGS = { DRIVERS: 'mysql', SSH: 'true' };
/** The service treats it as it does 0.0.0.0, yet no other machine can reach it. */
const ADDRESS = '127.0.0.2';
const isRoot = process.getuid() === 0;

const top = mkdtempSync(join(tmpdir(), 'sqlmoat-deploy-'));
chmodSync(top, 0o755);
process.once('exit', () => rmSync(top, { recursive: true }));

const configs = { chart: checkChart(), compose: checkCompose() };
run('npx', ['--yes', 'dockerfile-utils@0.16.3', 'lint', 'Dockerfile']);
const image = build();
for (const [name, config] of Object.entries(configs)) {
  await checkService(image, config);
  console.log(`The Dockerfile's steps give a service that runs on the config of the ${name}.`);
}

/** Gives the config that the chart ships. */
function checkChart() {
  const chart = 'deploy/helm/sqlmoat';
  run('helm', ['lint', '--strict', chart]);
  const render = (...args) => {
    const documents = parseAllDocuments(run('helm', ['template', 'sqlmoat', chart, ...args], { stdio: 'pipe' }));
    return Object.fromEntries(documents.map((it) => it.toJS()).map((it) => [it.kind, it]));
  };
  const { ConfigMap, ...others } = render();
  assert.deepEqual(Object.keys(others).sort(), ['Deployment', 'PodDisruptionBudget', 'Service']);
  assert.equal(others.Deployment.spec.template.spec.containers[0].securityContext.readOnlyRootFilesystem, true);

  const saved = `\ufeff${ConfigMap.data['sqlmoat.yaml']}# {{ "é" }} \\\n`.replaceAll('\n', '\r\n');
  writeFileSync(join(top, 'saved.yaml'), saved);
  const extras = 'podLabels.a=b,podAnnotations.c=d,extraVolumes[0].name=e,extraVolumeMounts[0].name=e';
  const custom = render('--set-file', `config=${join(top, 'saved.yaml')}`, '--set', extras);
  assert.equal(custom.ConfigMap.data['sqlmoat.yaml'], saved);
  const { metadata, spec } = custom.Deployment.spec.template;
  const added = [
    metadata.labels.a,
    metadata.annotations.c,
    spec.volumes[3].name,
    spec.containers[0].volumeMounts[3].name,
  ];
  assert.deepEqual(added, ['b', 'd', 'e', 'e']);
  return ConfigMap.data['sqlmoat.yaml'];
}

/** Gives the config that the example ships. */
function checkCompose() {
  const cwd = join(ROOT, 'deploy/compose');
  const env = { PATH: process.env.PATH, SHOP_URL: 'a', STATE_PASSWORD: 'b', SQLMOAT_STATE_KEY: 'c' };
  const { services } = JSON.parse(run('docker-compose', ['config', '--format', 'json'], { cwd, env, stdio: 'pipe' }));
  const config = readFileSync(join(cwd, 'config/sqlmoat.yaml'), 'utf8');
  const { trusted_proxies } = parseAllDocuments(config)[0].toJS().service;
  assert.deepEqual(trusted_proxies, [services.balancer.networks.default.ipv4_address]);

  // nginx opens its port even to test a config.
  const site = readFileSync(join(cwd, 'nginx.conf'), 'utf8').replace('listen 8722', `listen unix:${top}/nginx.sock`);
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (it) => `${it}_temp_path ${top}/nginx-${it};`,
  );
  writeFileSync(
    join(top, 'nginx.conf'),
    `${isRoot ? 'user root;' : ''} pid ${top}/pid; events {} http { access_log off; ${folders.join(' ')}\n${site} }`,
  );
  run('nginx', ['-t', '-e', 'stderr', '-c', join(top, 'nginx.conf')]);
  return config;
}

/** Carries out the Dockerfile on this machine's Node, with each stage's folders under a scratch folder of its own. */
function build() {
  let stage;
  const under = (name, text) => text.replace(/\/[\w/]*\/sqlmoat\b/g, (path) => join(top, name, path));
  const steps = {
    FROM(rest) {
      stage = { name: rest.split(' AS ')[1] ?? 'image', env: { PATH: process.env.PATH } };
    },
    ARG(rest) {
      const [name] = rest.split('=');
      stage.env[name] = BUILD_ARGS[name];
    },
    ENV(rest) {
      const [name, value] = rest.split('=');
      stage.env[name] = under(stage.name, value).replace('$PATH', stage.env.PATH);
    },
    WORKDIR(rest) {
      stage.cwd = under(stage.name, rest);
      mkdirSync(stage.cwd, { recursive: true });
    },
    COPY(rest) {
      if (rest === '. .') return copyContext(stage.cwd);
      const [, from, source, target] = /^--from=(\w+) (\S+) (\S+)$/.exec(rest);
      cpSync(under(from, source), under(stage.name, target), { recursive: true, verbatimSymlinks: true });
      // The image must not lean on the stage that built it.
      rmSync(join(top, from), { recursive: true });
    },
    RUN(rest) {
      const command = under(stage.name, isRoot ? rest : rest.replace(/ -[og] \d+/g, ''));
      const inherited = Object.entries(process.env).filter(
        ([name]) => !/^npm_config_(.*prefix|user_agent)$/.test(name),
      );
      run('sh', ['-c', command], { cwd: stage.cwd ?? top, env: { ...Object.fromEntries(inherited), ...stage.env } });
    },
    USER(rest) {
      const [uid, gid] = rest.split(':').map(Number);
      assert.ok(uid > 0, 'The image must not run as root.');
      stage.user = isRoot ? { uid, gid } : {};
    },
    ENTRYPOINT: (rest) => Object.assign(stage, { entrypoint: JSON.parse(rest)[0] }),
    CMD: (rest) => Object.assign(stage, { command: JSON.parse(rest) }),
    EXPOSE() {},
    HEALTHCHECK() {},
  };
  for (const [, step, rest] of readFileSync(join(ROOT, 'Dockerfile'), 'utf8').matchAll(/^([A-Z]+) (.*)/gm)) {
    steps[step](rest);
  }
  const has = (name) => existsSync(under(stage.name, `/opt/sqlmoat/node_modules/${name}`));
  assert.deepEqual(['mysql2', 'ssh2', '@sqlmoat/driver-trino', 'typescript'].map(has), [true, true, false, false]);
  return stage;
}

/** Copies what .dockerignore lets through. */
function copyContext(folder) {
  const rules = readFileSync(join(ROOT, '.dockerignore'), 'utf8').split('\n');
  const filter = (path) => !rules.includes(`**/${path.split('/').at(-1)}`);
  for (const name of rules.filter((rule) => rule.startsWith('!')).map((rule) => rule.slice(1))) {
    cpSync(join(ROOT, name), join(folder, name), { recursive: true, filter });
  }
}

/** Runs the image's command as its user, makes a query, and stops it as a container engine would. */
async function checkService({ entrypoint, command, cwd, env, user }, config) {
  writeFileSync(join(cwd, 'sqlmoat.yaml'), config);
  const { DatabaseSync } = createRequire(join(ROOT, 'packages/cli/'))('@photostructure/sqlite');
  const shop = new DatabaseSync(join(cwd, 'shop.db'));
  shop.exec('DROP TABLE IF EXISTS orders; CREATE TABLE orders (tenant_id int); INSERT INTO orders VALUES (7), (8)');
  shop.close();

  const options = { cwd, env: { ...env, SHOP_URL: 'sqlite:shop.db' }, ...user };
  const token = run(entrypoint, ['token', 'create', 'acme'], { ...options, stdio: 'pipe' }).trim();
  const args = [...command.map((arg) => (arg === '0.0.0.0' ? ADDRESS : arg)), '--port', '0'];
  const service = spawn(entrypoint, args, { ...options, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(service, 'exit');
  try {
    const { value: line } = await createInterface(service.stdout)[Symbol.asyncIterator]().next();
    const { url } = JSON.parse(line);
    const statuses = ['/healthz', '/readyz', '/metrics'].map(async (path) => (await fetch(url + path)).status);
    assert.deepEqual(await Promise.all(statuses), [200, 200, 401]);
    const [host] = parseAllDocuments(config)[0].toJS().service.allowed_hosts;
    const query = request(`${url}/v1/query`, { method: 'POST', headers: { host, authorization: `Bearer ${token}` } });
    const [response] = await once(query.end('{"sql": "SELECT tenant_id FROM orders"}'), 'response');
    assert.deepEqual(JSON.parse(Buffer.concat(await response.toArray())).data.rows, [[7]]);
  } finally {
    service.kill('SIGTERM');
  }
  assert.deepEqual(await ended, [0, null]);
}
