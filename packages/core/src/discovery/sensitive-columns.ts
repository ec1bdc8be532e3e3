/** Tells columns that look personal or secret from ordinary ones, by English names and labels. */
import type { CatalogColumn } from '../guard/model/catalog.js';
import type { Mask } from '../guard/model/rules.js';
import type { Value } from '../guard/model/value.js';
import { fits, type Holding, holdingOf, type Storable } from './sensitive-types.js';
import { type Sensitivity, sampleSensitivity, valueSensitivity } from './sensitive-values.js';

/** A column's sensitivity, and what showed it. */
export interface ColumnSensitivity extends Sensitivity {
  readonly evidence: 'name' | 'type' | 'label' | 'values';
}

interface Term extends Storable {
  readonly pattern: RegExp;
}

/** Matches whole words of a name, with or without the breaks between them. */
const phrase = (source: string): RegExp => new RegExp(`(?:^| )(?:${source.replaceAll(' ', ' ?')})(?:e?s)?(?= |$)`);
const secret = (what: string, source: string, ...alsoIn: Holding[]): Term => ({
  alsoIn,
  kind: 'secret',
  mask: 'redact',
  what,
  pattern: phrase(source),
});
const personal = (what: string, mask: Mask, source: string, ...alsoIn: Holding[]): Term => ({
  alsoIn,
  kind: 'personal',
  mask,
  what,
  pattern: phrase(source),
});

const PEOPLE =
  'customer|user|employee|person|people|patient|member|contact|client|student|staff|applicant|candidate|guest|subscriber|passenger|recipient|(?:card|account) holder';
const PERSONAL_NAME: Sensitivity = { kind: 'personal', mask: 'pseudonym', what: "a person's name" };

/** Words that mean the same in a name and in a comment. The first match wins. */
const TERMS: readonly Term[] = [
  secret('a password', '\\w*password(?:hash|digest|salt)?|passwd|pass phrase|pass code|pwd|(?:pw|pass|pin) hash'),
  secret(
    'a key or token',
    '(?:api|access|private|secret|signing|signature|(?:en|de)cryption|crypto|hmac|master|shared|webhook|consumer|deploy|stream|activation|recovery|auth|licen[cs]e|session|ssh|hashed) key|key (?:hash|digest|material)|(?:api|access|auth|refresh|session|reset|bearer|oauth) token|client secret|(?:recovery|backup|verification|authorization) code|connection string',
    'uuid',
  ),
  secret('a card security code', 'cvv|cvc', 'number'),
  personal('an email address', 'email', 'e mail(?:address|addr)?'),
  personal(
    'a phone number',
    'last4',
    '(?:tele|cell|mobile|home|work)?phone(?:number|num|no)?|(?:mobile|cell|contact) (?:number|num|no)|fax|msisdn',
    'number',
  ),
  personal(
    'an identity number',
    'last4',
    'ssn|social security|national (?:id|insurance|identification|identity)|passport|(?:tax|taxpayer|vat) (?:id|number|no|identification|identifier|registration)|(?:drivers?|driver s|driving) licen[cs]e|aadhaar|cpf',
    'number',
  ),
  personal(
    'a card or account number',
    'last4',
    '(?:credit|debit) card|(?:card|cc|bank account|routing) (?:number|num|no)|iban',
    'number',
  ),
  personal('a date of birth', 'year', 'dob|birth (?:date|day)|date of birth', 'moment', 'number'),
  personal('an IP address', 'pseudonym', '(?:ip|mac) (?:address|addr)'),
  personal(PERSONAL_NAME.what, 'pseudonym', '(?:first|last|middle|maiden|given|family|sur|fore) name'),
  personal('a postal address', 'redact', '(?:street|home|postal|mailing|billing|shipping) address'),
];

/** Words that are telling in a name, but turn up in comments about anything. */
const NAME_TERMS: readonly Term[] = [
  ...TERMS,
  secret(
    'a secret',
    'secret|credential|salt$|token$|token (?:hash|digest|value|enc)|cipher text|^encrypted \\w+|\\w+ encrypted$|^pw$|^pass$|jwt|security answer',
    'uuid',
  ),
  secret('a secret', 't?otp|pin$', 'number'),
  personal('a phone number', 'last4', '^(?:mobile|tel|cell)$', 'number'),
  personal('an email address', 'email', '^mail$'),
  personal('an account number', 'last4', 'account (?:number|num|no)|bank account|^pan$', 'number'),
  personal('a date of birth', 'year', 'born(?: on| at)?$', 'moment', 'number'),
  personal('an IP address', 'pseudonym', 'ip'),
  personal('an identity number', 'last4', '^(?:tin|itin|ein|nino)$', 'number'),
  personal(PERSONAL_NAME.what, 'pseudonym', `(?:full|legal|${PEOPLE}) name|[fl]name`),
  personal('a postal address', 'redact', 'address|addr|street'),
  personal('a postal address', 'redact', 'post(?:al)? code|zip(?: code)?', 'number'),
  personal('pay', 'redact', 'salary|salaries', 'number'),
  personal(
    'health or belief',
    'redact',
    'diagnosis|medical (?:history|record|note)|ethnicity|religion|sexual orientation',
    'choice',
    'number',
  ),
];

const LABELS: readonly Term[] = [
  secret('a secret', 'secret|credential'),
  personal('personal data', 'redact', 'pii|phi|pci|gdpr|hipaa|personal(?:ly)?|sensitive|confidential'),
];

/** A name that goes on like this is about the sensitive thing, as `email_verified` is, and does not hold it. */
const ABOUT =
  /^(?: \w+)* (?:ids?|uuid|at|on|date|time|count|type|kind|status|flag|verified|confirmed|enabled|sent|domain|length|expiry|expires|attempts|policy|template|subject|provider|model|brand|opt in|opt out|consent|(?:country|area) code|country|state|city|settings?|preferences?|prefs|config|configuration|options|quota|limit|usage|used|format|mode|method|strategy|algorithm|version|required|scopes?|ttl|lifetime|duration|timeout|frequency|notifications?|category|source|error|regex|pattern|index|position)$/;
/** So is one that goes on like this after a secret. After `street` it would still be an address. */
const ABOUT_SECRET = /^(?: \w+)* (?:name|label|description|path|prefix|endpoint)$/;
/** In a table that is named for a secret, such as `api_keys`, a column with so plain a name is the secret itself. */
const THE_THING = /^(?:(?:hashed|raw|plain) )?(?:value|key|code|hash|digest|data|content|payload)$/;
/** Products keep an outside service's keys among its settings, in a column such as `provider_config` or `hooks.config`. */
const SERVICE_SETTINGS =
  /(?:^| )(?:provider|connector|connection|integration|(?:web ?)?hook|gateway|oauth|oidc|sso|smtp|ldap|data source)s? (?:config|configuration|settings|options)$/;
const SERVICE_KEYS: Sensitivity = {
  kind: 'secret',
  mask: 'redact',
  what: "a service's settings, which often hold its keys",
};
const IP_TYPE = /^(?:inet[46]?|ipaddress|macaddr8?)\b/i;
const IP_ADDRESS: Sensitivity = { kind: 'personal', mask: 'pseudonym', what: 'an IP address' };
/** A text in JSON, and what follows it if it is the name of a field that has a value. */
const JSON_TEXT = /"((?:[^"\\]|\\.)*)"(\s*:\s*(?=(null|true|false|""|\[\]|\{\})|(["[{])|))?/g;
const MOST_JSON_READ = 8_192;
const FLAG =
  /^(?:is|has|num|n|no|total|max|use|allow|send) |\b(?:input|output|prompt|completion|cached) tokens?$|^tokens$/;
const DENIAL =
  / (?:not|non|no|never|without|case|time) (?:\w+ ){0,2}?(?:pii|phi|personal\w*|sensitive|confidential|secrets?)\b/g;

/** Judges a column by its name, its type, its comment and any sampled values. A secret outranks personal data. */
export function columnSensitivity(
  column: Pick<CatalogColumn, 'name' | 'type' | 'baseType' | 'enumValues' | 'comment'>,
  table: string,
  sample: readonly Value[] = [],
): ColumnSensitivity | undefined {
  const comment = ` ${wordsOf(column.comment ?? '')}`.replace(DENIAL, ' ');
  const [name, tableName] = [wordsOf(column.name), wordsOf(table)];
  const holding = FLAG.test(name) ? 'flag' : holdingOf(column);
  const isOwnName = /^(?:display |nick )?name$/.test(name) && phrase(`(?:${PEOPLE})s?$`).test(tableName);
  const isOwnSecret = (term: Term): boolean =>
    term.kind === 'secret' && restAfter(term, tableName.replace(/s$/, '')) === '' && fits(holding, term, true);
  const found = [
    ['name', termIn(name, holding, NAME_TERMS) ?? (isOwnName && holding === 'text' ? PERSONAL_NAME : undefined)],
    ['name', THE_THING.test(name) ? NAME_TERMS.find(isOwnSecret) : undefined],
    ['name', holding === 'container' && SERVICE_SETTINGS.test(`${tableName} ${name}`) ? SERVICE_KEYS : undefined],
    ['type', IP_TYPE.test(column.baseType ?? column.type) ? IP_ADDRESS : undefined],
    ['values', sampleSensitivity(sample)],
    ['values', jsonSensitivity(sample)],
    ['label', ABOUT.test(` ${name}`) ? undefined : termIn(comment, holding, TERMS)],
    ['label', LABELS.find(({ pattern }) => pattern.test(comment))],
  ] as const;
  // No other mask can show a part of a list or an object.
  const all = found.flatMap(([evidence, hit]): ColumnSensitivity[] =>
    hit ? [{ kind: hit.kind, mask: holding === 'container' ? 'redact' : hit.mask, what: hit.what, evidence }] : [],
  );
  return all.find(({ kind }) => kind === 'secret') ?? all[0];
}

/** The first term that some words name, and that the type can hold. */
function termIn(words: string, holding: Holding, terms: readonly Term[]): Term | undefined {
  return terms.find((term) => {
    const rest = restAfter(term, words);
    if (rest === undefined || ABOUT.test(rest) || (term.kind === 'secret' && ABOUT_SECRET.test(rest))) return false;
    return fits(holding, term, /^[ \d]*$/.test(rest));
  });
}

function restAfter({ pattern }: Term, words: string): string | undefined {
  const match = pattern.exec(words);
  return match ? words.slice(match.index + match[0].length) : undefined;
}

/** What JSON values hold, by the names of their fields and by the texts in them. A value may have been cut short. */
function jsonSensitivity(sample: readonly Value[]): Sensitivity | undefined {
  const documents = sample.filter((value): value is string => typeof value === 'string' && /^\s*[[{]/.test(value));
  const parts = documents.flatMap((text) => [...text.slice(0, MOST_JSON_READ).matchAll(JSON_TEXT)]);
  const hits = [...new Map(parts.map((part) => [part.join(), part])).values()].flatMap(
    ([, text = '', isField, isEmpty, opener]) => {
      if (!isField) return valueSensitivity(text) ?? [];
      const [words, holding] = [wordsOf(text), opener === '"' ? 'text' : opener ? 'container' : 'number'] as const;
      return (isEmpty || FLAG.test(words) ? undefined : termIn(words, holding, NAME_TERMS)) ?? [];
    },
  );
  const hit = hits.find(({ kind }) => kind === 'secret') ?? hits[0];
  return hit && { kind: hit.kind, mask: 'redact', what: `JSON with ${hit.what} in it` };
}

/** `billingAddress2` and `BILLING_ADDRESS_2` both give `billing address 2`. */
export function wordsOf(name: string): string {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z]|\d)/g, ' ');
  return spaced
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}
