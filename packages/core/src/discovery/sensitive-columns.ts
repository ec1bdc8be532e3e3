/** Tells columns that look personal or secret from ordinary ones, by English names and labels. */
import type { CatalogColumn } from '../guard/model/catalog.js';
import type { Mask } from '../guard/model/rules.js';
import type { Value } from '../guard/model/value.js';
import { type Sensitivity, sampleSensitivity } from './sensitive-values.js';

/** A column's sensitivity, and what showed it. */
export interface ColumnSensitivity extends Sensitivity {
  readonly evidence: 'name' | 'label' | 'values';
}

interface Term extends Sensitivity {
  readonly pattern: RegExp;
}

/** Matches whole words of a name, with or without the breaks between them. */
const phrase = (source: string): RegExp => new RegExp(`(?:^| )(?:${source.replaceAll(' ', ' ?')})(?:e?s)?(?= |$)`);
const secret = (what: string, source: string): Term => ({
  kind: 'secret',
  mask: 'redact',
  what,
  pattern: phrase(source),
});
const personal = (what: string, mask: Mask, source: string): Term => ({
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
    '(?:api|access|private|secret|signing|encryption|auth|license|session|ssh) key|(?:api|access|auth|refresh|session|reset|bearer|oauth) token|client secret|(?:recovery|backup) code|connection string',
  ),
  secret('a card security code', 'cvv|cvc'),
  personal('an email address', 'email', 'e mail(?:address|addr)?'),
  personal(
    'a phone number',
    'last4',
    '(?:tele|cell|mobile|home|work)?phone(?:number|num|no)?|(?:mobile|cell|contact) (?:number|num|no)|fax|msisdn',
  ),
  personal(
    'an identity number',
    'last4',
    'ssn|social security|national (?:id|insurance)|passport|tax (?:id|number)|(?:drivers?|driver s|driving) licen[cs]e|aadhaar|cpf',
  ),
  personal(
    'a card or account number',
    'last4',
    '(?:credit|debit) card|(?:card|cc|bank account|routing) (?:number|num|no)|iban',
  ),
  personal('a date of birth', 'year', 'dob|birth (?:date|day)|date of birth'),
  personal('an IP address', 'pseudonym', '(?:ip|mac) (?:address|addr)'),
  personal(PERSONAL_NAME.what, 'pseudonym', '(?:first|last|middle|maiden|given|family|sur|fore) name'),
  personal('a postal address', 'redact', '(?:street|home|postal|mailing|billing|shipping) address'),
];

/** Words that are telling in a name, but turn up in comments about anything. */
const NAME_TERMS: readonly Term[] = [
  ...TERMS,
  secret(
    'a secret',
    'secret|credential|salt$|token$|token (?:hash|digest|value)|t?otp|pin$|^pw$|^pass$|jwt|security answer',
  ),
  personal('a phone number', 'last4', '^(?:mobile|tel|cell)$'),
  personal('an email address', 'email', '^mail$'),
  personal('an account number', 'last4', 'account (?:number|num|no)|bank account|^pan$'),
  personal('a date of birth', 'year', 'born(?: on| at)?$'),
  personal('an IP address', 'pseudonym', 'ip'),
  personal(PERSONAL_NAME.what, 'pseudonym', `(?:full|legal|${PEOPLE}) name|[fl]name`),
  personal('a postal address', 'redact', 'address|addr|street|post(?:al)? code|zip(?: code)?'),
  personal('pay', 'redact', 'salary|salaries'),
  personal(
    'health or belief',
    'redact',
    'diagnosis|medical (?:history|record|note)|ethnicity|religion|sexual orientation',
  ),
];

const LABELS: readonly Term[] = [
  secret('a secret', 'secret|credential'),
  personal('personal data', 'redact', 'pii|phi|pci|gdpr|hipaa|personal(?:ly)?|sensitive|confidential'),
];

/** A name that goes on like this is about the sensitive thing, as `email_verified` is, and does not hold it. */
const ABOUT =
  /^(?: \w+)* (?:id|at|on|date|time|count|type|kind|status|flag|verified|confirmed|enabled|sent|domain|length|expiry|expires|attempts|policy|template|subject|provider|model|brand|opt in|opt out|consent|(?:country|area) code|country|state|city)$/;
const FLAG =
  /^(?:is|has|num|n|no|total|max|use|allow|send) |\b(?:input|output|prompt|completion|cached) tokens?$|^tokens$/;
const DENIAL =
  / (?:not|non|no|never|without|case|time) (?:\w+ ){0,2}?(?:pii|phi|personal\w*|sensitive|confidential|secrets?)\b/g;

/** Judges a column by its name, its comment and any sampled values. A secret outranks personal data. */
export function columnSensitivity(
  column: Pick<CatalogColumn, 'name' | 'type' | 'comment'>,
  table: string,
  sample: readonly Value[] = [],
): ColumnSensitivity | undefined {
  const comment = ` ${wordsOf(column.comment ?? '')}`.replace(DENIAL, ' ');
  const name = wordsOf(column.name);
  const flag = /^(?:bool|bit\b|tinyint\(1\))/i.test(column.type) || FLAG.test(name);
  const moment = /^(?:date|time)/i.test(column.type);
  const holds = ({ pattern, mask }: Term, text: string): boolean => {
    const match = pattern.exec(text);
    return (
      !flag && match !== null && !ABOUT.test(text.slice(match.index + match[0].length)) && (!moment || mask === 'year')
    );
  };
  const ownName = /^(?:display |nick )?name$/.test(name) && phrase(`(?:${PEOPLE})s?$`).test(wordsOf(table));
  const found = [
    ['name', NAME_TERMS.find((term) => holds(term, name)) ?? (ownName ? PERSONAL_NAME : undefined)],
    ['values', sampleSensitivity(sample)],
    ['label', TERMS.find((term) => holds(term, comment) && !ABOUT.test(` ${name}`))],
    ['label', LABELS.find(({ pattern }) => pattern.test(comment))],
  ] as const;
  const all = found.flatMap(([evidence, hit]) =>
    hit ? [{ kind: hit.kind, mask: hit.mask, what: hit.what, evidence }] : [],
  );
  return all.find(({ kind }) => kind === 'secret') ?? all[0];
}

/** `billingAddress2` and `BILLING_ADDRESS_2` both give `billing address 2`. */
export function wordsOf(name: string): string {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z]|\d)/g, ' ');
  return spaced
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}
