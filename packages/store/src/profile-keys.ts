import { hkdfSync, randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { ConfigError } from '@sqlmoat/core';
import { stateFile } from './home.js';
import { stateKey } from './keys.js';

/** Where the key of a profile can be kept. */
export const KEY_PLACES = ['file', 'env', 'keychain'] as const;

/** One of `KEY_PLACES`, or `state` for `SQLMOAT_STATE_KEY`, which protects every shared profile. */
export type KeyPlace = (typeof KEY_PLACES)[number] | 'state';

/** The keys that encrypt profiles. */
export interface ProfileKeys {
  defaultPlace(): KeyPlace;
  /** The key in a place. Only with `create` is a missing one made, since a new key could not read old profiles. */
  key(place: KeyPlace, create: boolean): Promise<Buffer>;
}

const VARIABLE = 'SQLMOAT_PROFILE_KEY';
const MIN_LENGTH = 32;

/** The keys of local profiles. The default is the environment variable where it is set, and otherwise the file. */
export function localProfileKeys(home: string): ProfileKeys {
  return {
    defaultPlace: () => (process.env[VARIABLE] ? 'env' : 'file'),
    async key(place, create) {
      if (place === 'file') return fromFile(home, create);
      if (place === 'env') return fromVariable();
      if (place === 'keychain') return fromKeychain(create);
      throw new ConfigError(`A local profile's key is in one of these places: ${KEY_PLACES.join(', ')}.`);
    },
  };
}

function fromFile(home: string, create: boolean): Buffer {
  const path = stateFile(home, 'profiles.key');
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file && !create) throw new ConfigError(`The key file ${path} is missing.`);
  if (file && process.platform !== 'win32' && (file.mode & 0o077) !== 0) {
    throw new ConfigError(`Other users can read the key file. Run: chmod 600 ${path}`);
  }
  return stateKey('profiles', home);
}

function fromVariable(): Buffer {
  const text = process.env[VARIABLE]?.trim() ?? '';
  if (text.length < MIN_LENGTH) {
    throw new ConfigError(
      `${VARIABLE} must hold at least ${MIN_LENGTH} random characters, as from \`openssl rand -hex 32\`.`,
    );
  }
  return stretch(text);
}

async function fromKeychain(create: boolean): Promise<Buffer> {
  let text: string | null | undefined;
  try {
    const { AsyncEntry } = await import('@napi-rs/keyring');
    // Linux would otherwise fall back to the kernel's keyring, which forgets the key at the next boot.
    const entry = new AsyncEntry('sqlmoat', 'profile-key-v1', { linux: { store: 'secret-service' } });
    text = await entry.getPassword();
    if (!text && create) {
      await entry.setPassword(randomBytes(32).toString('hex'));
      text = await entry.getPassword();
    }
  } catch (cause) {
    throw new ConfigError('The OS keychain is locked or not available here.', { cause });
  }
  if (!text) throw new ConfigError("The OS keychain does not hold sqlmoat's key.");
  return stretch(text);
}

function stretch(text: string): Buffer {
  return Buffer.from(hkdfSync('sha256', text, '', 'sqlmoat profiles v1', 32));
}
