import { readFileSync } from 'node:fs';
import { sandbox } from './support.js';

export const PASSPHRASE = 'correct horse battery';

/** A real `sqlmoat serve` on this config text, with the SDK's client on `/mcp/config`. */
export async function adminService(text: string | Uint8Array, setUp?: (box: Box) => void, env = {}) {
  const box = sandbox();
  box.write('sqlmoat.yaml', text);
  setUp?.(box);
  const token = box.token(null);
  const service = await box.serve([], { env });
  const admin = await service.mcp(token, '/mcp/config');
  let owner: Promise<void> | undefined;
  return {
    box,
    service,
    token,
    admin,
    call: admin.call,
    query: (sql: string, limit?: unknown) => admin.call('query', { sql, limit }),
    /** Stages statements, each of which must succeed. */
    async stage(...statements: string[]) {
      for (const sql of statements) {
        const answer = await admin.call('query', { sql });
        if (!answer.success || answer.rows_affected === 0) throw new Error(JSON.stringify(answer));
      }
    },
    reload: () => admin.call('reload_config'),
    discard: () => admin.call('reload_config', { discard: true }),
    file: () => readFileSync(box.configPath, 'utf8'),
    async grant(id: string) {
      owner ??= box.state.owner.set(PASSPHRASE);
      await owner;
      await box.state.approvals.grant(id, PASSPHRASE);
    },
  };
}

type Box = ReturnType<typeof sandbox>;

export type AdminService = Awaited<ReturnType<typeof adminService>>;
