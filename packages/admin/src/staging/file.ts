import { randomUUID } from 'node:crypto';
import { access, constants, open, readFile, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { ConfigError } from '@sqlmoat/core';
import { decodeText, type Encoding, markedEncoding } from '@sqlmoat/core/config';

const ENCODERS: Readonly<Record<Encoding, (text: string) => Buffer>> = {
  'utf-8': (text) => Buffer.from(text),
  'utf-16le': (text) => Buffer.from(text, 'utf16le'),
  'utf-16be': (text) => Buffer.from(text, 'utf16le').swap16(),
};

/** The config file no longer holds the text that the changes were staged on. */
export class FileChanged extends ConfigError {
  constructor() {
    super(
      'The config file has changed since these changes were staged, so nothing was written. ' +
        'The next edit, or reload_config with discard: true, drops them and starts from the new file.',
    );
  }
}

/** Throws `FileChanged` unless the file holds this text. Gives the encoding that its byte order mark names, if any. */
export async function expectText(path: string, text: string): Promise<Encoding | undefined> {
  const found = await readFile(path)
    .then((bytes) => ({ text: decodeText(bytes, path), marked: markedEncoding(bytes) }))
    .catch(() => undefined);
  if (found?.text !== text) throw new FileChanged();
  return found.marked;
}

/**
 * Replaces the file's text in one step, keeping its encoding, mode and owner, and any link to it. `ready` runs once
 * the new text is safe on disk, and stops the change by throwing.
 */
export async function replaceText(path: string, from: string, to: string, ready?: () => Promise<void>): Promise<void> {
  const marked = await expectText(path, from);
  const bytes = marked ? ENCODERS[marked](`\ufeff${to}`) : Buffer.from(to);
  const target = await writing(() => realpath(path));
  const draft = join(dirname(target), `.${basename(target)}.${randomUUID()}`);
  try {
    await writing(() => writeLike(target, draft, bytes));
    await ready?.();
    await expectText(path, from);
    await writing(() => rename(draft, target));
  } finally {
    await rm(draft, { force: true });
  }
  await syncFolder(dirname(target));
}

async function writeLike(original: string, path: string, bytes: Buffer): Promise<void> {
  // A rename would go past a file that the owner has made read-only.
  await access(original, constants.W_OK);
  const { mode, uid, gid } = await stat(original);
  const file = await open(path, 'wx', 0o600);
  try {
    await file.writeFile(bytes);
    const made = await file.stat();
    if (made.uid !== uid || made.gid !== gid) await file.chown(uid, gid);
    await file.chmod(mode & 0o7777);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** Makes the rename outlast a power cut, on systems that can open a folder. */
async function syncFolder(path: string): Promise<void> {
  const folder = await open(path).catch(() => undefined);
  await folder?.sync().catch(() => undefined);
  await folder?.close();
}

function writing<T>(work: () => Promise<T>): Promise<T> {
  return work().catch(({ code }: NodeJS.ErrnoException) => {
    throw new ConfigError(
      `The config file cannot be replaced (${code}). The user that runs sqlmoat must own it and its folder.`,
    );
  });
}
