import { ENGINE_TRAITS } from '../guard/dialects/traits.js';
import { settingText } from '../guard/model/session.js';
import { attributesIn, parseTemplate } from '../guard/model/session-templates.js';
import { isRoleName } from '../guard/policy/session-values.js';
import type { Problem } from './problems.js';
import type { Config } from './schema.js';
import { dialectOfUrl } from './sources.js';

/** No setting of the server's own has a dot in its name. */
const CUSTOM_SETTING = /^[\p{L}_][\p{L}\p{N}_$]*(\.[\p{L}_][\p{L}\p{N}_$]*)+$/u;
/** The server's own settings that cannot undo the driver's, such as read-only, the timeout and the search path. */
const HARMLESS_SETTINGS = ['application_name', 'timezone', 'work_mem', 'lock_timeout'];

/** What is wrong with each source's `session`. */
export function* sessionConflicts({ sources }: Config): Generator<Problem> {
  for (const [name, { session, dialect: named, url = '' }] of Object.entries(sources)) {
    if (!session) continue;
    const path = ['sources', name, 'session'];
    const { role, settings = {} } = session;
    const dialect = named ?? dialectOfUrl(url);
    if (dialect && !ENGINE_TRAITS[dialect].takesSession) yield { path, message: 'is only for PostgreSQL' };
    if (role === undefined && Object.keys(settings).length === 0) yield { path, message: 'needs a role or settings' };
    if (role !== undefined && attributesIn(role).length === 0 && !(parseTemplate(role) && isRoleName(role))) {
      yield { path: [...path, 'role'], message: "must be a role's name, of at most 63 bytes" };
    }
    const seen = new Set<string>();
    for (const [setting, value] of Object.entries(settings)) {
      const message = settingFault(setting.toLowerCase(), settingText(value), seen);
      if (message) yield { path: [...path, 'settings', setting], message };
      seen.add(setting.toLowerCase());
    }
  }
}

function settingFault(name: string, value: string, earlier: ReadonlySet<string>): string | undefined {
  if (!CUSTOM_SETTING.test(name) && !HARMLESS_SETTINGS.includes(name)) {
    return `cannot be set here. Use a name with a dot, such as app.tenant_id, or one of ${HARMLESS_SETTINGS.join(', ')}`;
  }
  if (earlier.has(name)) return 'is given twice, since the case of a name is ignored';
  if (value.includes('\0')) return 'holds a NUL';
  return parseTemplate(value) ? undefined : 'starts like JSON and uses an attribute, so it must be valid JSON';
}
