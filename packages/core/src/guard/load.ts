import type { DialectName } from './dialects/names.js';
import type { Guard } from './guard.js';

let loading: Promise<typeof import('./create.js')> | undefined;

/** The guard for a dialect. Its code loads at first use, so that a server can greet its client sooner. */
export async function loadGuard(dialect: DialectName): Promise<Guard> {
  // Node resolves the path again at each `import`.
  loading ??= import('./create.js');
  return (await loading).loadGuard(dialect);
}
