import { RefusalError } from '../model/errors.js';
import { refusal } from '../model/refusal.js';
import type { Attributes } from '../model/rules.js';
import { type SessionRule, settingText } from '../model/session.js';
import { attributesIn, type Hole, parseTemplate, type Template } from '../model/session-templates.js';
import type { SessionValues } from '../model/statement.js';

/** The server cuts a longer name short, which could make it another role's. */
const MAX_ROLE_BYTES = 63;
/** The server takes no NUL, and half a surrogate pair would arrive as the same character as any other half. */
const UNSENDABLE = /[\0\p{Surrogate}]/u;

const parsed = new WeakMap<SessionRule, readonly (readonly [string, Template | undefined])[]>();

/** The role and settings of one caller. Throws a refusal if it lacks a usable value for one of their attributes. */
export function sessionValues(rule: SessionRule, attributes: Attributes): SessionValues {
  const templates =
    parsed.get(rule) ??
    Object.entries(rule.settings ?? {}).map(([name, value]) => [name, parseTemplate(settingText(value))] as const);
  parsed.set(rule, templates);
  return {
    role: sessionRole(rule, attributes),
    settings: Object.fromEntries(templates.map(([name, template]) => [name, filled(template, attributes)])),
  };
}

/** The role of one caller, if the rule names any. Throws as `sessionValues` does. */
export function sessionRole({ role }: SessionRule, attributes: Attributes): string | undefined {
  if (role === undefined) return undefined;
  const name = filled(parseTemplate(role), attributes);
  if (!isRoleName(name)) throw lacksAttribute();
  return name;
}

/** Whether a text can only mean the role of that name. `none` means the login itself. */
export function isRoleName(name: string): boolean {
  return name.toLowerCase() !== 'none' && Buffer.byteLength(name) <= MAX_ROLE_BYTES;
}

/** The attributes that every caller needs under a rule. */
export function sessionAttributes({ role = '', settings = {} }: SessionRule = {}): string[] {
  return [...new Set([role, ...Object.values(settings).map(settingText)].flatMap(attributesIn))];
}

function filled(template: Template | undefined, attributes: Attributes): string {
  const parts = template?.map((part) => (typeof part === 'string' ? part : written(part, attributes)));
  if (!parts || parts.includes(undefined)) throw lacksAttribute();
  return parts.join('');
}

function written({ attribute, form }: Hole, attributes: Attributes): string | undefined {
  const value = Object.hasOwn(attributes, attribute) ? attributes[attribute] : undefined;
  // A setting that was never set reads as '', which many policies take for "no tenant, so all rows".
  if (value == null || value === '' || [value].flat().some((item) => UNSENDABLE.test(String(item)))) {
    return undefined;
  }
  if (form === 'json') return JSON.stringify(value);
  if (typeof value === 'object') {
    if (form === 'quoted') return JSON.stringify(value);
    if (form !== 'whole' || !Array.isArray(value)) return undefined;
    return `{${value.map((item) => `"${String(item).replace(/["\\]/g, '\\$&')}"`)}}`;
  }
  const text = String(value);
  if (form === 'quoted') return JSON.stringify(text);
  return form === 'within' ? JSON.stringify(text).slice(1, -1) : text;
}

function lacksAttribute(): RefusalError {
  return new RefusalError(
    refusal(
      'missing_attribute',
      'The caller lacks an attribute that this source needs for every query.',
      'Ask the owner to run the query as a principal that has the attribute.',
    ),
  );
}
