import { ConfigError } from '@sqlmoat/core';
import { type Path, showPath } from './data.js';

/** A value in a staged table. NULL stands for a key that is not set. */
export type Cell = string | number | null;

/** How a config value is held in a cell. A `list` and `json` are JSON text, and a `flag` is 1 or 0. */
export type Kind = 'text' | 'number' | 'flag' | 'list' | 'json';

/** The cell for a value as the file has it. */
export function toCell(kind: Kind, value: unknown): Cell {
  if (value === undefined) return null;
  if (kind === 'list' || kind === 'json') return JSON.stringify(value ?? (kind === 'list' ? [] : {}));
  if (kind === 'flag' && typeof value === 'boolean') return Number(value);
  return kind === 'number' && typeof value === 'number' ? value : String(value ?? '').toWellFormed();
}

/** The value to write for a cell. What does not fit its kind is passed on, for the config's own checks to word. */
export function fromCell(kind: Kind, cell: Cell, path: Path): unknown {
  if (cell === null) return undefined;
  const text = String(cell);
  switch (kind) {
    case 'text':
      return text;
    case 'number':
      return /^\d{1,15}(\.\d+)?$/.test(text) ? Number(text) : text;
    case 'flag':
      return /^(1|true|0|false)$/i.test(text) ? /1|true/i.test(text) : text;
    case 'list':
      return /^\s*[[{]/.test(text) ? parseJson(text, path) : text.split(',').flatMap((item) => item.trim() || []);
    case 'json':
      return parseJson(text, path);
  }
}

function parseJson(text: string, path: Path): unknown {
  try {
    return JSON.parse(text, (_, value: unknown) => {
      if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
      throw new ConfigError(`${showPath(path)} has a number that would lose digits. Write it as a JSON string.`);
    });
  } catch (error) {
    throw error instanceof ConfigError ? error : new ConfigError(`${showPath(path)} must be valid JSON.`);
  }
}
