import { once } from 'node:events';
import type { Command } from 'commander';
import { watchedLog } from '../audit-watch.js';
import { configFor } from '../config.js';
import { catchSignals } from '../interrupt.js';
import { type DatabaseOptions, integer, withConnection } from '../options.js';
import { reportDone } from '../output/report.js';
import { note } from '../output/terminal.js';
import { withMoat } from '../session.js';

interface Options extends DatabaseOptions {
  readonly port: number;
}

const ENDPOINTS = `
Endpoints, on 127.0.0.1 only:
  /mcp           MCP over Streamable HTTP, for agent tokens and JWTs
  /mcp/config    MCP for admin tokens
  /v1/query      POST the arguments of execute_sql; see /openapi.json
  /healthz, /readyz, /metrics

A change to the config file goes live by itself, or on SIGHUP. SIGTERM lets open calls finish.`;

/** `sqlmoat serve`. */
export function define(command: Command): void {
  withConnection(command)
    .option('--port <n>', 'the port; 0 picks a free one', integer(0, 65_535), 8722)
    .addHelpText('after', ENDPOINTS)
    .action(async () => {
      const options = command.optsWithGlobals<Options>();
      const config = await configFor(options);
      const { startService } = await import('@sqlmoat/service');
      await withMoat(
        config,
        async (moat, state) => {
          const { audit } = state;
          // A service that cannot write its log would refuse every call.
          await audit.check();
          const stopped = once(catchSignals(['SIGINT', 'SIGTERM']).signal, 'abort');
          const service = await startService(moat, { port: options.port, log: note, state, audit });
          process.on('SIGHUP', () => void service.reload());
          reportDone({ url: service.url }, `Listening on ${service.url}`, options.format);
          await stopped;
          await service.close();
        },
        watchedLog,
      );
    });
}
