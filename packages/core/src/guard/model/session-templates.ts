/** The texts under `session`, in which `:name` is one of the caller's attributes. */

/** Where an attribute goes, and how it is written there. */
export interface Hole {
  readonly attribute: string;
  /** `whole`: all of a plain text. `text`: part of one. `json`: a JSON value. `quoted`: a whole JSON string. `within`: part of one. */
  readonly form: 'whole' | 'text' | 'json' | 'quoted' | 'within';
}

/** Fixed text and holes, in order. */
export type Template = readonly (string | Hole)[];

const NAME = String.raw`([\p{L}_][\p{L}\p{N}_]*)`;
/** A colon that touches a word is the text's own, as in `urn:acme` and `read:orders`. */
const IN_TEXT = new RegExp(String.raw`(?<![\p{L}\p{N}:]):${NAME}`, 'u');
/** A JSON string, or a `:name` where a value belongs. The colon of `"a":true` is neither. */
const IN_JSON = new RegExp(String.raw`("(?:[^"\\]|\\.)*")|(?<=[:,[]\s*):${NAME}`, 'gsu');

/** Splits a text at its attributes. Gives nothing for one that has some and starts like JSON, but is not JSON. */
export function parseTemplate(text: string): Template | undefined {
  if (!/^\s*["[{]/.test(text)) return splitText(text, 'text', 'whole');
  const parts: (string | Hole)[] = [];
  let end = 0;
  for (const { 0: token, 1: string, 2: attribute = '', index } of text.matchAll(IN_JSON)) {
    parts.push(text.slice(end, index), ...(string ? splitString(string) : [{ attribute, form: 'json' } as const]));
    end = index + token.length;
  }
  parts.push(text.slice(end));
  const sample = parts.map((part) => (typeof part === 'string' ? part : part.form === 'within' ? 'x' : '""'));
  if (isJson(sample.join(''))) return parts;
  return IN_TEXT.test(text) ? undefined : [text];
}

/** The attributes that a text uses. */
export function attributesIn(text: string): string[] {
  return (parseTemplate(text) ?? []).flatMap((part) => (typeof part === 'string' ? [] : part.attribute));
}

function splitString(quoted: string): Template {
  const parts = splitText(quoted.slice(1, -1), 'within', 'quoted');
  const [first] = parts;
  return typeof first === 'object' && first.form === 'quoted' ? parts : ['"', ...parts, '"'];
}

function splitText(text: string, amongText: Hole['form'], alone: Hole['form']): Template {
  const pieces = text.split(IN_TEXT);
  const form = text === `:${pieces[1]}` && pieces.length === 3 ? alone : amongText;
  return pieces.map((piece, at) => (at % 2 === 0 ? piece : { attribute: piece, form })).filter((part) => part !== '');
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
