import type { LogKind } from '@sqlmoat/service';
import { jsonLine, note } from './terminal.js';

/** Tells the owner of a server something, on stderr. */
export type Log = (message: string, kind?: LogKind) => void;

/** Writes one JSON object a line, for a log collector. */
export const jsonLog: Log = (message, { level, event } = { level: 'info', event: 'note' }) =>
  note(jsonLine({ time: new Date().toISOString(), level, event, message }));

/** Sends Node's own warnings to a log, since one line of plain text would spoil a stream of JSON. */
export function logWarnings(log: Log): void {
  process.removeAllListeners('warning');
  process.on('warning', ({ name, message }) => log(`${name}: ${message}`, { level: 'warn', event: 'node_warning' }));
}
