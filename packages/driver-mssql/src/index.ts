import type { Driver } from '@sqlmoat/core/driver';
import { readConfig } from './config.js';
import { SqlServerDatabase } from './database.js';
import { errors } from './errors.js';

/** The driver for SQL Server 2016 and later, and Azure SQL. */
export const mssql: Driver = {
  dialects: ['sqlserver'],
  errors,
  takesTunnel: true,
  open: (target) => new SqlServerDatabase(readConfig(target)),
  write: async (target, signal, work) => (await import('./write.js')).write(readConfig(target), signal, work),
};

export { mssql as sqlserver };
