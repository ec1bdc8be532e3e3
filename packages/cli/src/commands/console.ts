import { once } from 'node:events';
import { OneTimeLink } from '@sqlmoat/console';
import type { Moat } from '@sqlmoat/core';
import { startService } from '@sqlmoat/service';
import type { State } from '@sqlmoat/store';
import type { Command } from 'commander';
import { configFor } from '../config.js';
import { catchSignals } from '../interrupt.js';
import { type DatabaseOptions, integer, withConnection } from '../options.js';
import { reportDone } from '../output/report.js';
import { note } from '../output/terminal.js';
import { withMoat } from '../session.js';

interface Options extends DatabaseOptions {
  readonly port: number;
}

const ABOUT = `
It listens on 127.0.0.1, and prints a link that signs you in once. Ctrl-C stops it.
With --demo it has a config, an audit log and tokens of its own, which go when it stops.`;

/** `sqlmoat console`. */
export function define(command: Command): void {
  withConnection(command)
    .option('--port <n>', 'the port; 0 picks a free one', integer(0, 65_535), 0)
    .addHelpText('after', ABOUT)
    .action(async () => {
      const options = command.optsWithGlobals<Options>();
      const { port, demo: isDemo, format } = options;
      const config = await configFor(options);
      const stopped = once(catchSignals().signal, 'abort');
      const serve = async (moat: Moat, state: State): Promise<void> => {
        // Nobody could sign in to a console that cannot write its log.
        await state.audit.check();
        const link = new OneTimeLink();
        const service = await startService(moat, { port, state, log: note, consoleOnly: { link, isDemo } });
        const url = service.url + link.path;
        note('Open this link to sign in. It works once, within an hour. Ctrl-C stops the console.');
        reportDone({ url }, url, format);
        await stopped;
        await service.close();
      };
      await (isDemo ? (await import('../demo/console.js')).withConsoleDemo(serve) : withMoat(config, serve));
    });
}
