/** Finds passwords, keys and tokens in SQL. It reads plain text, since they also hide in comments and nested strings. */
import { valueSensitivity } from '@sqlmoat/core/discovery';

/** What stands in for a secret. */
export const MARK = '[REDACTED]';

const KEYS = 'api|access|private|secret|signing|encryption|encrypt|crypt|aes|hmac|auth|license|account|master|shared';
const WORD = `pass(?:word|wd|phrase|code)|pwd|(?<![a-z])(?:pass|pw)|secret|token|credentials?|(?:${KEYS})[_ -]?key`;
/** The end of a name such as `v_api_key`, but not of `token_type`. */
const NAME = String.raw`(?:${WORD})(?:_?(?:hash|value|key|text|str|\d{1,3}))?(?![\w$])`;
const TYPE_WORD = String.raw`constant|as|\w*text|n?varchar2?|n?char(?:acter)?|varying|string|sysname|uuid|bytea|(?:var)?binary|raw|clob|not|null|(?:collate|set) [\w"]+`;
const TYPE = String.raw`(?:[)\]"\x60']|::\w+|\s{1,40}(?:${TYPE_WORD})\b|\s?\([\w ,]{1,12}\)){0,10}`;
const WRAPPER = String.raw`(?:(?:decode|crypt|md5|sha\w*|convert_to|cast|unhex|hextoraw|digest|concat|password|from_base64)?\(\s*){0,3}`;
/** A quote that is followed by one of these closes a string, and opens none. */
const CLOSES = String.raw`\s|\|\||\+[\s@]|[,;)](?:\s|$)|::`;
/** A string, also one whose quotes are doubled because it stands in another. Its text is the only group that matches. */
const STRING = String.raw`(?:[neq]|_\w{3,8})?(?:''(?!${CLOSES}|[,;)])([^']{1,4096})''|'(?!${CLOSES}|')((?:\\'(?!${CLOSES}|')|[^']|''){1,4096})'|"(?!${CLOSES})([^"\n]{1,4096})"|\$\w{0,16}\$([^$]{1,4096})\$\w{0,16}\$|(0x[\da-f]{8,}))`;
const BARE = String.raw`([^\s'";&,()]{1,512})`;
const ARGUMENT = String.raw`(?:'[^']{0,200}'|\([^()]{0,200}\)|[^,()']){1,200}`;
const CONNECTION = /\b(?:host|server|user|uid|user id|dbname|database|data source|accountname|provider)\s?=|:\/\//i;

const VARIABLE = new RegExp(String.raw`^[@:$]\w+$|^[pv]_\w+$|^\w+\.\w+$|^(?:\w*_)?(?:${WORD})\d?$`, 'i');

interface SecretPattern {
  readonly pattern: RegExp;
  /** Whether a match is a secret, going by it and the text on either side. */
  readonly holds?: (secret: string, before: string, after: string) => boolean;
}

const rule = (source: string, holds?: SecretPattern['holds'], flags = 'i'): SecretPattern => ({
  pattern: new RegExp(source, `dg${flags}`),
  holds,
});

/** Unquoted text may well be a variable, so it must look like no name does. */
const looksRandom = (text: string): boolean =>
  text.length >= 6 && /\d/.test(text) && /[a-z]/i.test(text) && !VARIABLE.test(text);

/** `password=…` in a connection string, or as the whole of a string. */
const isSetting: SecretPattern['holds'] = (secret, before, after) =>
  looksRandom(secret) || /['";&?]\w+=$/.test(before) || CONNECTION.test(before + after);

/** `-- password: …`, with nothing after it. */
const isNoted: SecretPattern['holds'] = (secret, before, after) =>
  looksRandom(secret) ||
  (secret.length >= 6 &&
    /(?:--|\/\*).*[:=]\s*$/.test(before) &&
    /^[ \t]*(?:\r?\n|\*\/|$)/.test(after) &&
    !VARIABLE.test(secret));

const RULES: readonly SecretPattern[] = [
  rule(String.raw`(-----BEGIN [A-Z ]{0,24}PRIVATE KEY[A-Z ]{0,8}-----[\s\S]{0,16384}?-----END [A-Z ]{0,40}-----)`),
  rule(String.raw`${NAME}${TYPE}\s*(?::=|=>|==?|<>|!=|:(?!:)|\bdefault\b)\s*${WRAPPER}${STRING}`),
  rule(String.raw`(?:\b(?:password|secret)\s+|\bpassword\(|\bidentified\s+(?:with\s+\w+\s+)?(?:by|as)\s+)${STRING}`),
  rule(String.raw`\bidentified\s+by\s+(?!values\b|password\b)${BARE}`, (_, before) =>
    /\b(?:user|link|role|grant|connect)\b/i.test(before),
  ),
  rule(String.raw`\b(?:(?:en|de)cryptbypassphrase|pwdencrypt|pwdcompare|crypt)\s*\(\s*${STRING}`),
  rule(
    String.raw`\b(?:pgp_sym_(?:en|de)crypt\w*|(?:aes|des)_(?:en|de)crypt|(?:en|de)crypt(?:_iv)?|hmac)\s*\(${ARGUMENT},\s*${STRING}`,
  ),
  rule(String.raw`${NAME}'\s*,\s*${STRING}`, looksRandom),
  rule(
    String.raw`(?:set_config|set_(?:session_)?context)[\s(]{1,40}(?:'\w{1,64}'\s*,\s*)?N?'[\w.]{0,64}?${NAME}'(?:::\w+)?\s*,\s*${STRING}`,
  ),
  rule(`${NAME}=${BARE}`, isSetting),
  rule(String.raw`${NAME}(?:\s?:\s*|\s+=\s*|\s+is\s+)${BARE}`, isNoted),
  rule(String.raw`(?<![\w'])'([^'\s]{1,512})'(?:::\w+)?\s+as\s+["\x60[]?\w{0,40}?${NAME}`),
  rule(String.raw`://[^\s:/@'"]{0,128}:([^\s'"/]{1,256})@`),
  rule(
    String.raw`\b(?:bearer|basic)\s+([\w.~+/=-]{12,})`,
    (secret, before) => /\d|=$|[a-z][A-Z]/.test(secret) || /authorization\W{1,8}\w+\s+$/i.test(before),
  ),
  rule(
    String.raw`\b((?:AKIA|ASIA)[A-Z\d]{16}\b|(?:[sr]k_(?:live|test)_|whsec_|xox[abprs]-)[\w-]{8,}|(?:sk-|gh[pousr]_|github_pat_|glpat-|npm_|AIza|SG\.)[\w.-]{16,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`,
    undefined,
    '',
  ),
  rule(String.raw`hooks\.slack\.com/services/([\w/]{16,})|[?&]sig=([\w%]{16,})`),
  rule(String.raw`(\$(?:2[abxy]?|argon2\w*|scrypt|pbkdf2[\w-]*|[156y]|apr1)\$[^\s'"]{16,}|SCRAM-SHA-\d+\$[^\s'"]+)`),
  rule(String.raw`'([\w+/=-]{32,4096})'`, isKeyLike),
  rule(String.raw`(?<![\w+/.$-])([a-z\d+/]{40,4096}={0,2})(?![\w+/$-])`, isKeyInProse),
];

/** A template's placeholder, or text that has been through the scanner. */
const NO_SECRET = /^(?:%(?:\d\$)?[sLI]|\?|\$\d|\$?\{\w*\}|\*+|\[REDACTED\].*)$/s;
/** What the rules cannot cut out, because its end cannot be told. */
const UNBOUNDED =
  /-----(?:BEGIN|END) [A-Z ]{0,24}PRIVATE KEY|\[REDACTED\]'\w|\[REDACTED\]'{1,2}\s*(?:(?:\|\||\+)\s*N?|\n\s*)'{1,2}[^\s'@;&/:]/;

/** A text with its secrets cut out. */
export interface Scanned {
  readonly text: string;
  readonly redacted: boolean;
  /** Some of a secret is still in it, so it must not be written anywhere. */
  readonly unsafe: boolean;
}

/** Redacts the secrets in a text, and then checks it again with other detectors. `known` are secrets of our own. */
export function scanSecrets(original: string, known: readonly string[] = []): Scanned {
  const found = [...known];
  let text = original;
  for (const { pattern, holds } of RULES) {
    const read = text;
    let [kept, from] = ['', 0];
    // Not `matchAll`, which copies the pattern for each of a large pack's many short texts.
    for (let match = pattern.exec(read); match; match = pattern.exec(read)) {
      const [start, end] = match.indices?.find((span, group) => group > 0 && span !== undefined) ?? [0, 0];
      const secret = read.slice(start, end);
      const [before, after] = [read.slice(Math.max(0, start - 200), start), read.slice(end, end + 200)];
      if (NO_SECRET.test(secret) || holds?.(secret, before, after) === false) continue;
      found.push(secret);
      kept += read.slice(from, start) + MARK;
      from = end;
    }
    text = kept + read.slice(from);
  }
  // A plain word, such as a default of 'changeme' or 'password', could be any part of the statement.
  for (const secret of found) if (secret.length >= 6 && /[^a-z_]/.test(secret)) text = text.replaceAll(secret, MARK);
  return { text, redacted: text !== original, unsafe: UNBOUNDED.test(text) || holdsSecretWord(text) };
}

function holdsSecretWord(text: string): boolean {
  // An assignment is no proof, since its right side may be a variable.
  const words = text.split(/[\s'"`=]+/).filter((word) => word.length >= 16 && !word.includes(MARK));
  return words.some((word) => valueSensitivity(word)?.kind === 'secret' && !/:(?:%[sLI]|\$?\{\w*\})@/.test(word));
}

/** Outside a string of its own, hex is more likely a commit, and a run of words is a name. */
function isKeyInProse(text: string): boolean {
  const words = text.match(/[a-z]{4,}/g)?.length ?? 0;
  return /[g-z]/i.test(text) && words <= text.length / 16 && isKeyLike(text);
}

/** Long hex or base64 that is neither an alphabet nor a name. */
function isKeyLike(text: string): boolean {
  if (/abcdef|012345|(.)\1{7}/i.test(text)) return false;
  if (/^[\da-f]+$/i.test(text)) return /\d/.test(text) && /[a-f]/i.test(text);
  const changes = text.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[a-zA-Z])/g)?.length ?? 0;
  return /[a-z]/.test(text) && /[A-Z]/.test(text) && /\d/.test(text) && changes >= text.length / 5;
}
