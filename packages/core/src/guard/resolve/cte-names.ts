import type { Name } from '../sql/tree.js';
import { asciiLower, fold } from './names.js';
import type { State } from './state.js';

/**
 * Whether a name in FROM means a CTE, given that the two have the same key. Keys also match across accents and case,
 * which suits a search for all that a name might mean. Here the rewrite decides, so the engine's own rule is needed.
 */
export function namesCte({ naming, options }: State, written: Name, cte: Name): boolean {
  const [used, defined] = [fold(written, naming), fold(cte, naming)];
  if (used === defined) return true;
  const lower = naming.foldsOnlyAscii ? asciiLower : (text: string): string => text.toLowerCase();
  if (lower(used) !== lower(defined)) return false;
  if (!naming.ctesMatchLikeTables) return true;
  // A setting of the server decides whether `orders` is `Orders`. The directory follows it, so ask for both spellings.
  const { directory } = options;
  const table = directory?.find([written]);
  return directory !== undefined && (table === undefined || directory.find([cte]) === table);
}
