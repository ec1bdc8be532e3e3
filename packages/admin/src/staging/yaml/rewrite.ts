import { isDeepStrictEqual } from 'node:util';
import { ConfigError } from '@sqlmoat/core';
import { parseConfigData } from '@sqlmoat/core/config';
import { isRecord } from '../data.js';

/** Each pass writes out the aliases and merges that the one before it moved. */
const PASSES = 6;

/** Config text edited so that it reads as exactly `wanted`. Throws `ConfigError` where that cannot be done. */
export async function rewriteYaml(text: string, wanted: unknown): Promise<string> {
  const { patchYaml } = await import('./patch.js');
  let current = text;
  for (let pass = 0; pass < PASSES; pass++) {
    const data = await parseConfigData(current).catch(() => undefined);
    if (isDeepStrictEqual(data, wanted)) return current;
    if (!isRecord(data) || !isRecord(wanted)) break;
    current = patchYaml(current, data, wanted);
  }
  throw new ConfigError(
    'These changes cannot be written without disturbing the rest of the file, as when they remove a YAML anchor ' +
      'that is in use. The owner must edit the file.',
  );
}
