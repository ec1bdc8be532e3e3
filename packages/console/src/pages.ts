/** The built pages, which ship in this package. */
import { readFile } from 'node:fs/promises';
import type { Context } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { turnAway } from './errors.js';
import { newSecret } from './link.js';

const FOLDER = new URL('../pages/', import.meta.url);
/** Nothing else can be read, whatever a path holds. */
const FILE = /^(?:icon\.svg|assets\/[\w-]+\.(?:js|css))$/;

/** Allows the console's own files and nothing else. Trusted types keep any text from becoming markup or code. */
export function contentPolicy(styleNonce?: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    // The editor writes a style element of its own.
    `style-src 'self'${styleNonce ? ` 'nonce-${styleNonce}'` : ''}`,
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; ');
}

/** A file by its path in the folder. Every screen's path gives the one page, which holds no data. */
export async function page(c: Context, path: string): Promise<Response> {
  if (/^[\w-]*$/.test(path)) {
    const nonce = newSecret();
    const html = await readFile(new URL('index.html', FOLDER), 'utf8');
    c.header('content-security-policy', contentPolicy(nonce));
    return c.html(html.replace('STYLE_NONCE', nonce));
  }
  const text = FILE.test(path) ? await readFile(new URL(path, FOLDER), 'utf8').catch(() => undefined) : undefined;
  if (text === undefined) throw turnAway(404, 'not_found', 'The console has no such file.');
  return c.body(text, 200, { 'content-type': getMimeType(path) ?? 'text/plain' });
}
