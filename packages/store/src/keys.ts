import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { ConfigError } from '@sqlmoat/core';
import { hasCode, localOnlyHome, stateFile, stateHome, unusable } from './home.js';

const PREFIX = 'sqlmoat-key-v1:';

/** The local key for `pseudonym` masks. */
export function pseudonymKey(home: string = localOnlyHome('pseudonymKey')): Uint8Array {
  return stateKey('pseudonym', home);
}

/** The 32 random bytes in the owner-only file `NAME.key`, which is made at first use. */
export function stateKey(name: string, home: string = stateHome()): Buffer {
  const path = stateFile(home, `${name}.key`);
  try {
    if (!existsSync(path)) create(path);
    const text = readFileSync(path, 'utf8').trim();
    const key = Buffer.from(text.slice(PREFIX.length), 'hex');
    if (text.startsWith(PREFIX) && key.length === 32) return key;
    throw new ConfigError(`${path} is damaged, or comes from a later sqlmoat. Restore it from a backup.`);
  } catch (error) {
    throw unusable(path, error);
  }
}

/** A link never replaces a file, so processes that race all end up with the winner's whole key. */
function create(path: string): void {
  const draft = `${path}.${randomBytes(8).toString('hex')}`;
  try {
    writeFileSync(draft, `${PREFIX}${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flag: 'wx', flush: true });
    linkSync(draft, path);
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
