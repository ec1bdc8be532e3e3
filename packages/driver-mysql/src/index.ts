import type { Driver } from '@sqlmoat/core/driver';
import { readConfig } from './config.js';
import { MysqlDatabase } from './database.js';
import { errors } from './errors.js';

/** The driver for MySQL (8 and later) and MariaDB. It asks the server which of the two it is. */
export const mysql: Driver = {
  dialects: ['mysql', 'mariadb'],
  errors,
  takesTunnel: true,
  open: (target) => new MysqlDatabase(readConfig(target)),
};
