/** How the `context` commands word their outcomes. */
import type { Copied, Progress, Published, Pulled, Synced } from '@sqlmoat/context';
import { note, print, printable } from './terminal.js';

const STAGES = { structure: 'Reading the structure', samples: 'Sampling tables', files: 'Writing files' };
/** Where stderr is no terminal, a line for each tenth is enough. */
const STEPS = 10;

/** Shows a pull's progress on stderr. */
export function showProgress({ stage, done, total }: Progress): void {
  const counted = stage === 'samples';
  const text = counted ? `${STAGES[stage]}: ${done}/${total}` : `${STAGES[stage]}…`;
  if (counted && process.stderr.isTTY) process.stderr.write(`\r${text}${done === total ? '\n' : ''}`);
  else if (!counted || done === total || (total >= 10 * STEPS && done % Math.ceil(total / STEPS) === 0)) note(text);
}

/** Says what a pull did. */
export function showPull(pulled: Pulled): void {
  const { tables, views, procedures, functions, unresolved, redacted, withheld, unreadable } = pulled.counts;
  print(`Pulled tables: ${tables}, views: ${views}, procedures: ${procedures}, functions: ${functions}.`);
  print(
    `Unresolved: ${unresolved}, redacted: ${redacted}, withheld: ${withheld}, skipped_security: ${pulled.skipped_security}.`,
  );
  showFiles(pulled);
  for (const id of pulled.skipped)
    note(`Skipped, since a secret could not be cut out of it: ${printable(id || '(its name)')}`);
  if (unreadable) note(`Definitions that the login may not read: ${unreadable}.`);
  for (const [reason, count] of Object.entries(pulled.samples_omitted)) {
    const hint = reason === 'missing_attribute' ? ' Their rows are filtered: give --as PRINCIPAL.' : '';
    note(`Tables without a sample (${reason}): ${count}.${hint}`);
  }
}

/** Says where a sorted copy went. */
export function showCopy(copy: Copied): void {
  print(printable(`Sorted into ${copy.output} (skipped_security: ${copy.skipped_security}).`));
  showFiles(copy);
  for (const path of copy.skipped_not_text ?? []) note(`Not copied. Save it as UTF-8: ${printable(path)}`);
}

/** Says what a sync did, or would do. */
export function showSync({ applied, plan_id, inserted, updated, deactivated, unchanged }: Synced): void {
  const counts = `inserted: ${inserted}, updated: ${updated}, deactivated: ${deactivated}, unchanged: ${unchanged}`;
  print(applied ? `Synced. Rows ${counts}.` : `Plan ${plan_id}. Rows to be ${counts}.`);
  if (!applied) note(`Apply it with: sqlmoat context index apply ${plan_id}`);
}

function showFiles({ written, unchanged, removed, edited_kept, edited_overwritten }: Published): void {
  print(`Files written: ${written}, unchanged: ${unchanged}, removed: ${removed}.`);
  for (const path of edited_kept)
    print(printable(`Kept, since it was edited locally (--overwrite replaces it): ${path}`));
  for (const path of edited_overwritten) print(printable(`Overwritten, though it was edited locally: ${path}`));
}
