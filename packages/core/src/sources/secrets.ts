import { unescape as percentDecoded } from 'node:querystring';
import { secretsInUrl } from '../config/urls.js';

/** Rotating tokens come without end, and only recent ones can turn up in an error. */
const MOST_KEPT = 256;

/** The secrets of one connection, so that they can be taken out of its engine's errors. */
export class Secrets {
  readonly #known = new Set<string>();

  /** Remembers a secret in each form that an error might quote. */
  add(secret: string): void {
    if (secret === '') return;
    const encoded = encodeURIComponent(Buffer.from(secret).toString());
    for (const form of [secret, percentDecoded(secret), encoded, JSON.stringify(secret).slice(1, -1)]) {
      this.#known.delete(form);
      this.#known.add(form);
    }
    for (const oldest of this.#known) {
      if (this.#known.size <= MOST_KEPT) break;
      this.#known.delete(oldest);
    }
  }

  /** Remembers the secrets in a URL. */
  addUrl(url: string): void {
    for (const secret of secretsInUrl(url)) this.add(secret);
  }

  scrub(text: string): string {
    const longestFirst = [...this.#known].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
  }
}
