import { once } from 'node:events';
import type { Command } from 'commander';
import { watchedLog } from '../audit-watch.js';
import { configFor } from '../config.js';
import { catchSignals } from '../interrupt.js';
import { type DatabaseOptions, integer, withConnection } from '../options.js';
import { reportDone } from '../output/report.js';
import { jsonLog, type Log, logWarnings } from '../output/service-log.js';
import { note } from '../output/terminal.js';
import { withMoat } from '../session.js';

interface Options extends DatabaseOptions {
  readonly host: string;
  readonly port: number;
}

const ENDPOINTS = `
Endpoints:
  /mcp           MCP over Streamable HTTP, for agent tokens and JWTs
  /mcp/config    MCP for admin tokens
  /v1/query      POST the arguments of execute_sql; see /openapi.json
  /metrics       off loopback, for admin tokens and SQLMOAT_METRICS_TOKEN
  /console       the owner's console, once a passphrase is set
  /healthz, /readyz

A change to the config file goes live by itself, or on SIGHUP. SIGTERM lets open calls finish.
The log on stderr is JSON Lines, unless that is a terminal and --format is not json.`;

/** `sqlmoat serve`. */
export function define(command: Command): void {
  withConnection(command)
    .option('--host <address>', 'the IP address; another one needs service.allowed_hosts', '127.0.0.1')
    .option('--port <n>', 'the port; 0 picks a free one', integer(0, 65_535), 8722)
    .addHelpText('after', ENDPOINTS)
    .action(async () => {
      const options = command.optsWithGlobals<Options>();
      const config = await configFor(options);
      const { startService } = await import('@sqlmoat/service');
      const isJson = options.format === 'json' || !process.stderr.isTTY;
      const log: Log = isJson ? jsonLog : note;
      if (isJson) logWarnings(log);
      await withMoat(
        config,
        async (moat, state) => {
          const { audit } = state;
          // A service that cannot write its log would refuse every call.
          await audit.check();
          const stopped = once(catchSignals(['SIGINT', 'SIGTERM']).signal, 'abort');
          const { host, port } = options;
          const metricsToken = process.env.SQLMOAT_METRICS_TOKEN;
          const service = await startService(moat, { host, port, metricsToken, log, state, audit });
          process.on('SIGHUP', () => void service.reload());
          reportDone({ url: service.url }, `Listening on ${service.url}`, options.format);
          if (isJson) log(`Listening on ${service.url}`, { level: 'info', event: 'listening' });
          await stopped;
          log('Stopping, once open calls have finished.', { level: 'info', event: 'stopping' });
          await service.close();
        },
        (audit) => watchedLog(audit, log),
      );
    });
}
