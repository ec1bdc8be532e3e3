import { hkdfSync } from 'node:crypto';
import { ConfigError } from '@sqlmoat/core';
import { seal, unseal } from '../seal.js';

const MIN_LENGTH = 32;

/** `SQLMOAT_STATE_KEY`, which encrypts the secrets in the state database and is never sent there. */
export class StateKey {
  /** The key of shared profiles. */
  readonly forProfiles: Buffer;
  readonly #forKeys: Buffer;

  constructor(given: string | undefined) {
    // A secret that comes from a file often ends in a line break.
    const text = given?.trim() ?? '';
    if (text.length < MIN_LENGTH) {
      throw new ConfigError(
        `SQLMOAT_STATE_KEY is ${text ? 'too short' : 'not set'}. With SQLMOAT_STATE_URL it must hold at least ` +
          `${MIN_LENGTH} random characters, as from \`openssl rand -hex 32\`, and be the same on every replica.`,
      );
    }
    const derive = (use: string): Buffer => Buffer.from(hkdfSync('sha256', text, '', `sqlmoat state v1 ${use}`, 32));
    this.forProfiles = derive('profiles');
    this.#forKeys = derive('keys');
  }

  /** Encrypts the key with this name. */
  seal(name: string, key: Uint8Array): string {
    return seal(key, this.#forKeys, name);
  }

  /** Throws `ConfigError` if another state key sealed it, or it was altered. */
  unseal(name: string, sealed: string): Buffer {
    const key = unseal(sealed, this.#forKeys, name);
    if (key) return key;
    throw new ConfigError(
      'SQLMOAT_STATE_KEY is not the key that the state database was set up with, or the keys there were altered.',
    );
  }
}
