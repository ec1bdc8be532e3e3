import type { FailureKind } from '@sqlmoat/core';
import type { Finding } from './doctor.js';

const BY_KIND: Partial<Record<FailureKind, string>> = {
  auth: "Check the user and the password in the source's URL or profile.",
  network: 'Check that the database is running, and that this machine can reach its host and port.',
  permission: 'Grant the login the right to read these tables, or leave them out of the policy.',
  timeout: "Check the database's load, or raise the source's timeout_seconds.",
};

/** For findings that only say what is wrong. The first that matches holds. */
const BY_WORDING: readonly (readonly [RegExp, string])[] = [
  [
    /needs an attribute that principal/,
    "Add it to that principal's attributes, or keep the principal from this source.",
  ],
  [/^The filter (of|on) .* (cannot be used|does not run)/, 'Correct the filter, and the attributes that it uses.'],
  [/^Only the first \d+ of \d+ filters/, 'Choose Check again to try them all, or run `sqlmoat doctor`.'],
  [/could not be tried/, 'Run a query on the table as one of its callers, to see that the filter works.'],
  [/has no grant to read/, 'Grant it the right to read them, or exclude them.'],
  [/rights could not be read/, 'Check by hand that the login can only read.'],
  [/^The login can write/, 'Connect with a login that can only read.'],
  [
    /(matches no|matches nothing|does not exist|missing column|No table has the column)[^.]*(".*")?[^.]*\.$/,
    'Correct the name in the config file. If it is gone for good, remove the entry.',
  ],
];

const OTHERWISE = 'Correct the part of the config file that this names, and check again.';

/** A warning or a problem with its cure set apart. Many messages end with their own. */
export function withCure(finding: Finding): Finding & { readonly cure?: string } {
  const { level, kind, message } = finding;
  if (level === 'ok') return finding;
  const known = (kind && BY_KIND[kind]) ?? BY_WORDING.find(([wording]) => wording.test(message))?.[1];
  if (known) return { ...finding, cure: known };
  const [, first, rest] = /^(.+?\.) ([A-Z].*)$/s.exec(message) ?? [];
  return { ...finding, message: first ?? message, cure: rest ?? OTHERWISE };
}
