import { type Driver, withPlainViews } from '@sqlmoat/core/driver';
import { cappedByProtocol, type Flavour, PostgresDatabase, readConfig } from '@sqlmoat/driver-postgres/internal';
import { errors } from './errors.js';
import { introspect } from './introspect.js';
import { withLimit } from './limit.js';
import { MixedCaseTables } from './mixed-case.js';
import { writeRights } from './privileges.js';
import { CATALOG_SETTINGS, greet, setAside } from './settings.js';

function flavour(): Flavour {
  const mixedCase = new MixedCaseTables();
  return {
    catalogSettings: CATALOG_SETTINGS,
    setAside,
    greet: (connection, signal) => greet(connection, mixedCase, signal),
    capped: (statement) => cappedByProtocol(withLimit(statement), statement.maxRows),
    async introspect(...request) {
      const catalog = await introspect(...request);
      mixedCase.note(catalog);
      return withPlainViews(catalog, 'redshift');
    },
    writeRights,
  };
}

/** The driver for Amazon Redshift. It shares the PostgreSQL driver's connection, and sends only SQL that Redshift has. */
export const redshift: Driver = {
  dialects: ['redshift'],
  errors,
  takesTunnel: true,
  open: (target) => new PostgresDatabase(readConfig(target, 5439), flavour()),
};
