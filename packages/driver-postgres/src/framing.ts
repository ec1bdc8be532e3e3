import { EventEmitter } from 'node:events';
import type { Charset } from './charset.js';
import { fromServer, HEADER_BYTES } from './transcode.js';
import type { Wire } from './wire.js';

/** The longest message that is read outside a caller's statement. */
export const MAX_MESSAGE_BYTES: number = 128 * 2 ** 20;

/**
 * Stands between the socket and pg's parser, and passes on whole messages. Left alone, pg gathers a message of any
 * length, in a buffer that it keeps doubling. Here one that is too long is never read, and the rest are copied once.
 */
export class Framing extends EventEmitter<{ data: [Buffer]; end: []; oversized: [] }> {
  maxBytes: number = MAX_MESSAGE_BYTES;
  /** How names and values are read, where they do not arrive as UTF-8. */
  charset: Charset | undefined;
  /** Whether pg has had any message through it. */
  isReading = false;
  #header: Buffer | undefined;
  #message: Buffer | undefined;
  #filled = 0;

  /** Call before the wire connects. */
  attach(wire: Wire): this {
    const parseFrom = wire.attachListeners.bind(wire);
    wire.attachListeners = (socket) => {
      socket.on('data', (chunk: Buffer) => this.push(chunk)).on('end', () => this.emit('end'));
      parseFrom(this as EventEmitter);
    };
    return this.on('oversized', () => wire.stream.destroy());
  }

  push(received: Buffer): void {
    let chunk = this.#header ? Buffer.concat([this.#header, received]) : received;
    this.#header = undefined;
    if (this.#message) {
      const [message, copied] = [this.#message, chunk.copy(this.#message, this.#filled)];
      this.#filled += copied;
      if (this.#filled < message.length) return;
      this.#message = undefined;
      this.#deliver(message);
      chunk = chunk.subarray(copied);
    }
    let end = 0;
    let size = 0;
    for (; end + HEADER_BYTES <= chunk.length; end += size) {
      size = 1 + chunk.readUInt32BE(end + 1);
      if (end + size > chunk.length) break;
    }
    if (end > 0) this.#deliver(end === chunk.length ? chunk : chunk.subarray(0, end));
    if (end === chunk.length) return;
    if (chunk.length - end < HEADER_BYTES) {
      this.#header = chunk.subarray(end);
    } else if (size > this.maxBytes) {
      this.removeAllListeners('data').emit('oversized');
    } else {
      this.#message = Buffer.allocUnsafe(size);
      this.#filled = chunk.copy(this.#message, 0, end);
    }
  }

  #deliver(messages: Buffer): void {
    this.isReading = true;
    if (!this.charset) {
      this.emit('data', messages);
      return;
    }
    for (let at = 0, next = 0; at < messages.length; at = next) {
      next = at + 1 + messages.readUInt32BE(at + 1);
      this.emit('data', fromServer(messages.subarray(at, next), this.charset));
    }
  }
}
