import type { EventEmitter } from 'node:events';
import type { Socket } from 'node:net';
import type { Client } from 'pg';
import type { Framing } from './framing.js';

/** pg's protocol-level connection, which its published types describe only in part. */
export interface Wire extends EventEmitter {
  readonly stream: Socket;
  connect(portOrPath: number | string, host?: string): void;
  attachListeners(socket: EventEmitter): void;
  parse(statement: { name: string; text: string }): void;
  bind(portal: { portal: string; statement: string; values: readonly (string | null)[] }): void;
  describe(target: { type: 'P'; name: string }): void;
  execute(portal: { portal: string; rows: number }): void;
  close(target: { type: 'S'; name: string }): void;
  sync(): void;
  requestSsl(): void;
  cancel(processID: number, secretKey: number): void;
}

/** A pg client, with the members that its published types leave out. */
export type WireClient = Omit<Client, 'connection'> & {
  readonly connection: Wire;
  /** Our own additions. */
  framing: Framing;
  serverEncoding?: string;
  serverVersion?: string;
  readonly connectionParameters: { options?: string; replication?: string };
  readonly processID: number;
  readonly secretKey: number;
};
