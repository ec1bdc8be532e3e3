import { hash, timingSafeEqual } from 'node:crypto';
import { ConfigError } from '@sqlmoat/core';
import { bearerOf } from './auth.js';

/** The test for a secret that opens `/metrics` and nothing else, so that a scraper need not hold an admin token. */
export function metricsTokenTest(given: string | undefined): (request: Request) => boolean {
  // A secret that was made from a file often ends in a line break.
  const token = given?.trim();
  if (!token) return () => false;
  if (!/^[!-~]{32,}$/.test(token)) {
    throw new ConfigError('SQLMOAT_METRICS_TOKEN must be 32 or more random ASCII characters, with no space.');
  }
  const digest = (text: string): Buffer => hash('sha256', text, 'buffer');
  return (request) => timingSafeEqual(digest(bearerOf(request) ?? ''), digest(token));
}
