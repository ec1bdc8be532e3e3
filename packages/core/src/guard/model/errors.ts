import { shareAcrossCopies } from './copies.js';
import type { Refusal } from './refusal.js';

/** A fault in the owner's set-up. Its message is shown to callers, so it never holds a secret or filter text. */
export class ConfigError extends Error {
  override readonly name: string = 'ConfigError';
}

/** Ends a call with a refusal from deep inside the guard or a driver. Callers receive it as a value. */
export class RefusalError extends Error {
  override readonly name: string = 'RefusalError';

  constructor(readonly refusal: Refusal) {
    super(refusal.detail);
  }
}

shareAcrossCopies(ConfigError, 'ConfigError');
shareAcrossCopies(RefusalError, 'RefusalError');
