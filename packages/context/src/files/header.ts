/** The first line of each SQL file: a comment that holds one JSON object. */
import * as z from 'zod/mini';
import { identityOf, KINDS, type ObjectIdentity, sha256 } from '../identity.js';

const PREFIX = '-- sqlmoat: ';

/** The fields of an `Identity`. */
export const identityShape = {
  kind: z.enum([...KINDS, 'script']),
  database: z.optional(z.string()),
  schema: z.string(),
  name: z.string(),
  signature: z.optional(z.string()),
};

/** The fields of a `Classification`. */
export const classificationShape = {
  context: z.nullable(z.string()),
  description: z.nullable(z.string()),
  tags: z.array(z.string()),
  status: z.enum(['CONFIRMED', 'UNRESOLVED']),
  classified_by: z.nullable(z.enum(['RULE', 'OWNER'])),
};

const headerSchema = z.object({
  version: z.literal(1),
  ...identityShape,
  ...classificationShape,
  redacted: z.boolean(),
  content_sha256: z.string(),
  definition_sha256: z.string(),
});

/** Where an object belongs, and on whose word. An unresolved one has no context, description or tags. */
export type Classification = z.infer<z.ZodMiniObject<typeof classificationShape>>;

/** What a header says. Anyone who can edit the file can change it, so it proves nothing by itself. */
export type Header = z.infer<typeof headerSchema>;

/** A SQL file in two parts. */
export interface SqlFile {
  /** Absent if the first line is not a header that this version reads. */
  readonly header?: Header;
  readonly body: string;
}

/** The classification alone, with its keys in a fixed order. */
export function classificationOf({
  context,
  description,
  tags,
  status,
  classified_by,
}: Classification): Classification {
  return { context, description, tags, status, classified_by };
}

/** A file's text. `definition_sha256` is of the body as pulled, and `content_sha256` of the body as last written. */
export function withHeader(
  about: ObjectIdentity &
    Classification & {
      readonly redacted: boolean;
      readonly content_sha256?: string;
      readonly definition_sha256?: string;
    },
  body: string,
): string {
  const { redacted, content_sha256 = sha256(body), definition_sha256 = content_sha256 } = about;
  const header = {
    version: 1,
    ...identityOf(about),
    ...classificationOf(about),
    redacted,
    content_sha256,
    definition_sha256,
  };
  return `${PREFIX}${oneLine(JSON.stringify(header))}\n${body}`;
}

/** Splits a file's text. The line must end where every engine ends a comment, or text could hide in it. */
export function splitFile(text: string): SqlFile {
  const [line, json] = /^-- sqlmoat: ([^\r\n]*)\r?\n/.exec(text) ?? [];
  try {
    return { header: headerSchema.parse(JSON.parse(json ?? '')), body: text.slice(line?.length) };
  } catch {
    return { body: text };
  }
}

/** Text with whatever could end a line, or reorder one, written as an escape. */
export function oneLine(text: string): string {
  const unsafe = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;
  return text.replace(unsafe, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
