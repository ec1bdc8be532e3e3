/** A caller's role and settings, which last for one transaction. */
import { ConfigError, readError, type SessionValues } from '@sqlmoat/core/driver';
import type { Connection } from './connection.js';
import type { Step } from './pipeline.js';

const SET_EACH = 'SELECT pg_catalog.set_config(key, value, true) FROM pg_catalog.json_each_text($1::pg_catalog.json)';

/** How the server says that a role does not exist, and that the login is no member of it. */
const ROLE_FAULTS: readonly unknown[] = ['22023', '42704', '42501'];
const NO_SUCH_ROLE =
  'The role under `session` does not exist, or the login may not take it. Grant the role to the login.';

/** What the driver's own queries need of a connection. */
export type Reader = Pick<Connection, 'read'>;

/** They must follow the steps that pin the driver's own settings, since those may commit. The rollback undoes them. */
export function sessionSteps(session: SessionValues | undefined): Step[] {
  if (!session) return [];
  const { role, settings } = session;
  // With row_security off, as a login's default may have it, the server raises an error in place of applying a policy.
  const all = { ...settings, row_security: 'on', ...(role !== undefined && { role }) };
  return [{ text: SET_EACH, values: [JSON.stringify(all)] }];
}

/** Reads as a role, so that grants and row-level security are described as that role's queries will find them. */
export function readingAs(connection: Reader, role: string | undefined): Reader {
  if (role === undefined) return connection;
  const become = sessionSteps({ role, settings: {} });
  return {
    async read(steps, signal) {
      try {
        return (await connection.read([...become, ...steps], signal)).slice(become.length);
      } catch (error) {
        const { code, message } = readError(error);
        throw ROLE_FAULTS.includes(code) && message.includes(role) ? new ConfigError(NO_SUCH_ROLE) : error;
      }
    },
  };
}
