/** Tells values that look personal or secret from ordinary ones. These are guesses, for drafts and safety nets. */
import type { Mask } from '../guard/model/rules.js';
import type { Value } from '../guard/model/value.js';

/** Why something should be withheld. A secret is best hidden; `mask` is what to use where it must stay. */
export interface Sensitivity {
  readonly kind: 'secret' | 'personal';
  readonly mask: Mask;
  /** A few words, such as `an email address`. They never quote a value. */
  readonly what: string;
}

interface Shape extends Sensitivity {
  matches(text: string): boolean;
  /** Ordinary values can have this shape by chance, so it counts for a column only if most values do. */
  readonly weak?: boolean;
}

/** Enough of a value to judge it by, and little enough to keep every pattern fast. */
const MOST_READ = 8_192;
const EMAIL = String.raw`[^\s@"<>(),;:/]{1,64}@(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}`;

const secret = (what: string, pattern: RegExp): Shape => ({
  kind: 'secret',
  mask: 'redact',
  what,
  matches: (text) => pattern.test(text),
});

const personal = (what: string, mask: Mask, test: RegExp | Shape['matches'], weak = false): Shape => ({
  kind: 'personal',
  mask,
  what,
  weak,
  matches: test instanceof RegExp ? (text) => test.test(text) : test,
});

const SHAPES: readonly Shape[] = [
  secret(
    'a password hash',
    /^(\$(2[abxy]?|argon2\w*|scrypt|pbkdf2[\w-]*|[156y]|apr1)\$.{16}|pbkdf2[_:]\w+[$:]|SCRAM-SHA-|\{S?SHA\d*\})/,
  ),
  secret('a private key', /-----BEGIN [A-Z ]{0,24}PRIVATE KEY/),
  secret('a signed token', /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8}/),
  secret(
    'an API key',
    /\b((AKIA|ASIA)[A-Z\d]{16}\b|[sr]k_(live|test)_\w{8}|sk-[\w-]{20}|gh[pousr]_\w{20}|github_pat_\w{20}|glpat-[\w-]{16}|xox[abprs]-[\w-]{10}|AIza[\w-]{30}|whsec_\w{16})/,
  ),
  secret('a password in a URL', /:\/\/[^\s:/@]{0,128}:[^\s@/]{1,256}@/),
  secret(
    'a password or key',
    /(passw(or)?d|pwd|secret|api[_-]?key|(access|auth|refresh)[_-]?token)("\s?:\s?"|=)[^\s"]{4}/i,
  ),
  personal('an email address', 'email', new RegExp(`^${EMAIL}$`, 'u')),
  personal('a social security number', 'last4', /^\d{3}-\d\d-\d{4}$/),
  personal('a card number', 'last4', isCard, true),
  personal('a bank account number', 'last4', isIban),
  personal(
    'a phone number',
    'last4',
    /^(\+\d[\d ().-]{7,18}\d|(1[ .-])?\(\d{2,4}\) ?\d{3,4}[ .-]?\d{4}|(1[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4})$/,
    true,
  ),
  personal(
    'an IP address',
    'pseudonym',
    /^(((25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(25[0-5]|2[0-4]\d|1?\d?\d)|([\da-f]{1,4}:){7}[\da-f]{1,4}|([\da-f]{1,4}:){1,6}(:[\da-f]{1,4}){1,6})(\/\d{1,3})?$/i,
    true,
  ),
  personal('text with an email address in it', 'redact', new RegExp(EMAIL, 'u')),
  personal(
    'text with a personal number in it',
    'redact',
    (text) =>
      /(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])|\s\+\d[\d ()-]{8,18}\d|\s\(\d{3}\) ?\d{3}-\d{4}/.test(text) ||
      (text.match(/(?<=\s)(\d{4}[ -]?){3}\d{3,4}\b/g) ?? []).some(isCard),
  ),
];

/** What one value looks like, if it looks personal or secret. */
export function valueSensitivity(value: Value): Sensitivity | undefined {
  return plain(shapeOf(value));
}

/** What a column looks like, going by a sample of its values. */
export function sampleSensitivity(values: readonly Value[]): Sensitivity | undefined {
  const shapes = values.filter((value) => value !== null && value !== '').map(shapeOf);
  const share = (shape: Shape): number => shapes.filter((each) => each === shape).length / shapes.length;
  return plain(SHAPES.find((shape) => share(shape) > (shape.weak ? 0.5 : 0)));
}

function shapeOf(value: Value): Shape | undefined {
  if (value === null || typeof value === 'boolean') return undefined;
  const text = String(value).slice(0, MOST_READ).trim();
  return SHAPES.find((shape) => shape.matches(text));
}

function plain(shape: Shape | undefined): Sensitivity | undefined {
  return shape && { kind: shape.kind, mask: shape.mask, what: shape.what };
}

function isCard(text: string): boolean {
  const digits = text.replace(/[ -]/g, '');
  if (!/^(3\d{13,15}|[2456]\d{15})$/.test(digits)) return false;
  const weighted = [...digits].reverse().map((digit, index) => Number(digit) * (index % 2 ? 2 : 1));
  return weighted.reduce((sum, each) => sum + (each > 9 ? each - 9 : each), 0) % 10 === 0;
}

function isIban(text: string): boolean {
  const code = text.replaceAll(' ', '');
  if (!/^[A-Z]{2}\d\d[A-Z\d]{11,30}$/.test(code)) return false;
  const digits = [...code.slice(4), ...code.slice(0, 4)].map((character) => Number.parseInt(character, 36));
  return BigInt(digits.join('')) % 97n === 1n;
}
