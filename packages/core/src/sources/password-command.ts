import { exec, execFile } from 'node:child_process';
import { ConfigError } from '../guard/model/errors.js';

const TIMEOUT_SECONDS = 30;

/** Runs a source's `password_command` and yields what it prints. No error quotes the command or its output. */
export function runPasswordCommand(
  command: string | readonly string[],
  cwd: string,
  signal: AbortSignal,
): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { cwd, signal, timeout: TIMEOUT_SECONDS * 1000, windowsHide: true, encoding: 'utf8' } as const;
    const done = (error: { code?: unknown; killed?: boolean } | null, stdout: string): void => {
      const password = stdout.replace(/[\r\n]+$/, '');
      if (!error && password !== '') {
        resolve(password);
        return;
      }
      const ending = error?.killed ? `did not finish in ${TIMEOUT_SECONDS} s` : `failed (${error?.code ?? 'killed'})`;
      reject(new ConfigError(`The source's password_command ${error ? ending : 'printed nothing'}.`));
    };
    const child =
      typeof command === 'string'
        ? exec(command, options, done)
        : execFile(command[0] ?? '', command.slice(1), options, done);
    child.stdin?.end();
  });
}
