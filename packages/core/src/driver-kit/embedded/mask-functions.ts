import { hash } from 'node:crypto';
import { PADDED_HEX, type PartialMask } from '../../guard/dialects/masking/masking.js';
import { ADDED } from '../../guard/dialects/masking/sqlite.js';
import { applyMask } from '../../guard/masks/apply.js';
import type { Value } from '../../guard/model/value.js';
import { binaryValue } from '../values.js';
import type { Cell } from './child.js';

const plain = (cell: Cell): Value => (cell instanceof Uint8Array ? binaryValue(cell) : cell);

/** The functions that rewritten SQLite queries call, by name. A caller's own SQL cannot name them. */
export const MASK_FUNCTIONS: Readonly<Record<string, (...cells: Cell[]) => string | null>> = {
  [ADDED.mask]: (mask, cell) => applyMask(mask as PartialMask, plain(cell), undefined),
  [ADDED.text]: (cell) => String(plain(cell)),
  [ADDED.hash]: (text) => hash('sha256', String(text)).slice(0, 32),
  [ADDED.paddedHex]: (text) =>
    Buffer.from(String(text))
      .toString('hex', 0, PADDED_HEX / 2)
      .padEnd(PADDED_HEX, 'z'),
};
