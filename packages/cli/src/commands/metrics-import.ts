import type { Command } from 'commander';
import { DEFAULT_CONFIG } from '../config.js';
import { importDriver } from '../drivers.js';
import type { DatabaseOptions } from '../options.js';
import { reportDone, reportProblem } from '../output/report.js';
import { note, print, printable, printableLines } from '../output/terminal.js';
import { profileUrl } from '../session.js';
import { withState } from '../state.js';

interface Options extends DatabaseOptions {
  readonly dryRun?: boolean;
}

/** `sqlmoat metrics import`. It edits the file that `--config` names. */
export function defineImport(metrics: Command): void {
  metrics
    .command('import')
    .description('Add what a dbt manifest or an Apache Ossie model says to the config')
    .argument('<file>', "dbt's manifest.json or semantic_manifest.json, or an Ossie model in YAML or JSON")
    .option('--source <name>', 'the source to add to, where the config has several')
    .option('--dry-run', 'show the diff, and write nothing')
    .action((file: string, _: unknown, command: Command) => run(file, command.optsWithGlobals<Options>()));
}

async function run(file: string, { config: path = DEFAULT_CONFIG, format, source, dryRun }: Options): Promise<void> {
  const { importModel } = await import('@sqlmoat/admin');
  const imported = await withState((state) => {
    const profiles = (name: string): Promise<string> => profileUrl(state.profiles, name);
    return importModel({ file, path, source, write: !dryRun, importDriver, profiles });
  });
  if (imported.status !== 'ok') return reportProblem(imported, format);
  const { leftOut, ...outcome } = imported;
  const { added, diff, notes } = outcome;
  if (format !== 'json') {
    if (diff) print(printableLines(diff));
    for (const { kind, name, reason } of leftOut) print(printable(`Left out ${kind} ${name}: ${reason}`));
  }
  const counts = Object.entries(added).map(([what, count]) => `${what} ${count}`);
  const done = diff
    ? `${dryRun ? 'Would add' : 'Added'} to ${path}: ${counts.join(', ')}.`
    : `${path} gains nothing from ${file}.`;
  reportDone({ path, ...outcome, written: diff !== '' && !dryRun, left_out: leftOut }, done, format);
  if (format === 'json') return;
  for (const line of notes) note(printable(line));
  if (added.metrics > 0 && !dryRun)
    note('The new metrics are unreviewed. Run `sqlmoat doctor`, then approve them in the config.');
}
