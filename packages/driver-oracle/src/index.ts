import type { Driver } from '@sqlmoat/core/driver';
import { readConfig } from './config.js';
import { OracleDatabase } from './database.js';
import { errors } from './errors.js';

/** The driver for Oracle Database 12.2 and later. It uses the client's thin mode, so it needs no Oracle libraries. */
export const oracle: Driver = {
  dialects: ['oracle'],
  errors,
  takesTunnel: true,
  open: (target) => new OracleDatabase(readConfig(target)),
};
