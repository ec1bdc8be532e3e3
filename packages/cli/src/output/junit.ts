import type { TestReport, TestResult } from '@sqlmoat/admin';
import { printable } from './terminal.js';

const ELEMENTS = { passed: undefined, failed: 'failure', incomplete: 'skipped' } as const;

/** A report as JUnit XML, which CI servers show. A check that is incomplete counts as skipped. */
export function junit({ results, failed, incomplete }: TestReport): string {
  const counts = `name="sqlmoat" tests="${results.length}" failures="${failed}" errors="0" skipped="${incomplete}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite ${counts}>`,
    ...results.map((result) => `    ${testCase(result)}`),
    '  </testsuite>',
    '</testsuites>',
  ].join('\n');
}

function testCase({ kind, source, name, status, message }: TestResult): string {
  const opening = `<testcase classname="${escaped(source ? `${kind}.${source}` : kind)}" name="${escaped(name)}"`;
  const element = ELEMENTS[status];
  return element ? `${opening}><${element} message="${escaped(message)}"/></testcase>` : `${opening}/>`;
}

/** XML has no way to write control characters, half a surrogate pair, U+FFFE or U+FFFF. */
function escaped(text: string): string {
  return printable(text.toWellFormed())
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
