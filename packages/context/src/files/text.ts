import { ConfigError } from '@sqlmoat/core';
import { decodeText } from '@sqlmoat/core/config';
import { Stop } from '../stop.js';

/** The text of a folder's file. Stops the operation if it is not text. */
export function textOf(path: string, bytes: Buffer): string {
  try {
    return decodeText(bytes, path);
  } catch (error) {
    throw error instanceof ConfigError ? new Stop('bad_file', error.message) : error;
  }
}
