import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dockerAnswers } from './container.js';
import { type Engine, type StartedServer, Unavailable } from './engine.js';
import { RELEASE } from './releases.js';
import { ENGINES, type EngineName } from './servers/index.js';

/** Gets a server: the user's own if `SQLMOAT_TEST_<ENGINE>_URL` is set, else a container, else a native process. */
export async function startServer(name: EngineName): Promise<StartedServer> {
  const variable = `SQLMOAT_TEST_${name.toUpperCase()}_URL`;
  if (RELEASE && RELEASE.engine !== name) throw new Unavailable(`this run is for ${RELEASE.name}`);
  const url = RELEASE ? undefined : process.env[variable];
  if (url) return { url, stop: async () => {} };
  const engine: Engine = ENGINES[name];
  if (!RELEASE && engine.container && (await dockerAnswers())) return engine.container();
  if (!engine.native) throw new Unavailable(`no Docker engine answers and ${variable} is not set`);
  const dir = await mkdtemp(join(tmpdir(), `sqlmoat-${name}-`));
  const remove = (): Promise<void> => rm(dir, { recursive: true, force: true, maxRetries: 5 });
  try {
    const server = await engine.native(dir);
    return { ...server, stop: () => server.stop().finally(remove) };
  } catch (error) {
    await remove();
    throw error;
  }
}
