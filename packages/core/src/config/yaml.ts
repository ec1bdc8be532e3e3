import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { ConfigError } from '../guard/model/errors.js';
import type { Origin, Path } from './problems.js';

const QUOTE_IT = 'Put a value in quotes if it starts with punctuation such as * or !, or holds ": "';
const VARIABLE_HINT = 'Inside [ ] or { }, put ${NAME} in quotes';

/** The parser's own messages can quote the source, which may hold a password. */
const SYNTAX_ERRORS: Readonly<Record<string, string>> = {
  DUPLICATE_KEY: 'this key appears twice in its section',
  TAB_AS_INDENT: 'YAML is indented with spaces, not tabs',
  BAD_INDENT: 'the indentation is wrong, or a bracket is not closed',
  MISSING_CHAR: 'a quote, bracket, comma, colon or space is missing',
  MULTIPLE_DOCS: 'the file must hold one YAML document',
  BAD_DQ_ESCAPE: 'a backslash inside double quotes starts an escape. Use single quotes',
  BLOCK_AS_IMPLICIT_KEY: `the indentation is wrong, or a value needs quotes. ${QUOTE_IT}`,
  MULTILINE_IMPLICIT_KEY: 'a key needs a colon and a space after it',
};

/** Parses YAML text, and remembers the line of each key. */
export function parseYaml(text: string, name: string): { readonly data: unknown; readonly origin: Origin } {
  const lineCounter = new LineCounter();
  const source = normalised(text);
  // The parser's own check for duplicates takes quadratic time, and misses keys that differ by a stray space.
  const document = parseDocument(source, {
    lineCounter,
    merge: true,
    prettyErrors: false,
    uniqueKeys: false,
    logLevel: 'error',
  });
  const fail = (offset: number, message: string): never => {
    throw new ConfigError(`${name}, line ${lineCounter.linePos(offset).line}: ${message}.`);
  };
  const fence = /^```/m.exec(source);
  if (fence) fail(fence.index, 'remove the Markdown ``` lines');
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const atVariable = source.slice(Math.max(0, error.pos[0] - 1), error.pos[0] + 2).includes('${');
    const message = SYNTAX_ERRORS[error.code] ?? `this is not valid YAML. ${QUOTE_IT}`;
    fail(error.pos[0], atVariable ? `this is not valid YAML. ${VARIABLE_HINT}` : message);
  }
  if (!document.contents) throw new ConfigError(`${name} is empty. It needs a \`sources\` section.`);
  tidy(document, fail);
  const lineOf = (path: Path): number | undefined => {
    const offset = offsetOf(document, path);
    return offset === undefined ? undefined : lineCounter.linePos(offset).line;
  };
  try {
    return { data: document.toJS({ maxAliasCount: 10_000 }), origin: { name, lineOf } };
  } catch {
    throw new ConfigError(`${name}: its anchors and aliases cannot be expanded.`);
  }
}

/** Undoes what editors and web pages do to text: byte order marks, line endings, no-break spaces around keys. */
function normalised(text: string): string {
  return text
    .replace(/^\ufeff+/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \u00a0-]*(?:[\w.]+:[ \u00a0]+)?/gm, (start) => start.replaceAll('\u00a0', ' '));
}

function tidy(document: Document, fail: (offset: number, message: string) => never): void {
  const anchors = new Set<string>();
  visit(document, {
    Node(_, node) {
      const offset = node.range?.[0] ?? 0;
      if (isAlias(node)) {
        if (!anchors.has(node.source)) fail(offset, 'a value that starts with * must be in quotes');
        return;
      }
      if (node.anchor) anchors.add(node.anchor);
      // `filter: ! deleted` would otherwise lose its first word.
      if (node.tag === '!') fail(offset, 'a value that starts with ! must be in quotes');
      // PostgreSQL's JSON operators would otherwise end a filter early.
      if (isScalar(node) && node.type === 'PLAIN' && /^>>? ?'/.test(node.comment ?? '')) {
        fail(offset, 'YAML takes " #" for the start of a comment. Put the value in quotes');
      }
      // Ids and passwords such as 007 or 9007199254740993 must keep every digit.
      if (isScalar(node) && typeof node.value === 'number' && !isExact(node.value, node.source))
        node.value = node.source;
      if (!isMap(node)) return;
      const seen = new Set<unknown>();
      for (const { key } of node.items) {
        if (!isScalar(key)) return fail(offset, `a key must be a plain name. ${VARIABLE_HINT}`);
        if (typeof key.value === 'symbol') continue;
        key.value = (typeof key.value === 'string' ? key.value : (key.source ?? '')).trim();
        if (seen.has(key.value)) fail(key.range?.[0] ?? offset, `${SYNTAX_ERRORS.DUPLICATE_KEY}`);
        seen.add(key.value);
      }
    },
  });
}

function isExact(value: number, source: string | undefined): boolean {
  return String(value) === source && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

/** Where the path's last key is written, or else the nearest key above it. */
function offsetOf(document: Document, path: Path): number | undefined {
  let node: unknown = document.contents;
  let offset: number | undefined;
  for (const step of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    const marker = pair?.key ?? (isSeq(node) && typeof step === 'number' ? node.items[step] : undefined);
    if (!isNode(marker)) break;
    offset = marker.range?.[0];
    node = pair ? pair.value : marker;
  }
  return offset;
}
