import type { Driver } from '@sqlmoat/core/driver';
import { TYPE_MARKS } from './catalog-cache.js';
import { readConfig } from './config.js';
import { PostgresDatabase } from './database.js';
import { errors } from './errors.js';
import type { Flavour } from './flavour.js';
import { introspect } from './introspect.js';
import { writeRights } from './privileges.js';
import { cappedByLimit } from './row-cap.js';
import { CATALOG_SETTINGS, greet, setAside } from './settings.js';

const flavour: Flavour = {
  oldestVersion: 12,
  takesSession: true,
  catalogSettings: CATALOG_SETTINGS,
  typeMarks: TYPE_MARKS,
  setAside,
  greet,
  capped: cappedByLimit,
  introspect,
  writeRights,
};

/** The driver for PostgreSQL (12 and later). */
export const postgres: Driver = {
  dialects: ['postgres'],
  errors,
  takesTunnel: true,
  open: (target) =>
    new PostgresDatabase(readConfig(target, 5432), flavour, async (...call) =>
      (await import('./definitions.js')).definitions(...call),
    ),
  write: async (target, signal, work) => (await import('./write.js')).write(readConfig(target, 5432), signal, work),
};
