import { lstatSync, writeFileSync } from 'node:fs';
import { ConfigError } from '@sqlmoat/core';
import { type Command, Option } from 'commander';
import { configFor, DEFAULT_CONFIG } from '../config.js';
import { importDriver } from '../drivers.js';
import type { DatabaseOptions } from '../options.js';
import { reportDone, reportProblem } from '../output/report.js';
import { note, print, printable } from '../output/terminal.js';
import { profileUrl } from '../session.js';
import { withState } from '../state.js';

interface Options extends DatabaseOptions {
  readonly schema?: readonly string[];
  readonly sample?: boolean;
  readonly stdout?: boolean;
  readonly tenantColumn?: readonly string[];
  readonly tenantTable?: string;
  readonly tenancy?: boolean;
  readonly update?: boolean;
}

/** `sqlmoat init`. It writes the file that `--config` names, and only if there is none or under `--update`. */
export function define(command: Command): void {
  command
    .option('--url <url>', "the database to draft a policy for; '${VAR}' reads a variable (default: $SQLMOAT_URL)")
    .addOption(new Option('--demo', 'use the generated demo shop').conflicts('url'))
    .option('--source <name>', 'what to call the source (default: main)')
    .option(
      '--schema <name>',
      "a schema to cover; repeat for several (default: the connection's own)",
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .option(
      '--tenant-column <name>',
      'the column that says whose a row is; repeat for several spellings (default: detected)',
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .option('--tenant-table <name>', 'the table that has a row for each tenant (default: detected)')
    .addOption(new Option('--no-tenancy', 'draft no tenancy').conflicts(['tenantColumn', 'tenantTable']))
    .addOption(
      new Option('--update', 'add what the database has gained to an existing file').conflicts([
        'url',
        'demo',
        'schema',
        'tenantColumn',
        'tenantTable',
        'tenancy',
      ]),
    )
    .option('--sample', 'read up to 100 rows of each table (default, except on BigQuery)')
    .option('--no-sample', 'read no rows: judge columns by their names and comments alone')
    .option('--stdout', 'print the draft instead of writing it')
    .action(() => {
      const options = command.optsWithGlobals<Options>();
      return options.update ? update(options) : init(options);
    });
}

async function init(options: Options): Promise<void> {
  const { config: path = DEFAULT_CONFIG, format, source, schema: schemas, sample } = options;
  const tenants = { tenantColumns: options.tenantColumn, tenantTable: options.tenantTable, tenancy: options.tenancy };
  if (!options.stdout && lstatSync(path, { throwIfNoEntry: false })) throw unwritable(path, 'EEXIST');
  const { draftConfig } = await import('@sqlmoat/admin');
  const draft = await draftConfig({
    url: await urlOf(options),
    path,
    source,
    schemas,
    sample,
    ...tenants,
    importDriver,
  });
  if (draft.status !== 'ok') return reportProblem(draft, format);
  const { text, variable, hint, counts, tenancy, tenancyNote } = draft;
  if (hint && format !== 'json') note(`No table was found. ${hint}`);
  if (options.stdout) return print(text.trimEnd());
  try {
    writeFileSync(path, text, { flag: 'wx' });
  } catch (error) {
    throw unwritable(path, (error as NodeJS.ErrnoException).code);
  }
  const summary = Object.entries(counts).map(([what, count]) => `${what.replace('_', ' ')} ${count}`);
  reportDone(
    { path, variable, hint, tenancy, tenancy_note: tenancyNote, ...counts },
    `Wrote ${path}: ${summary.join(', ')}.`,
    format,
  );
  if (format === 'json') return;
  if (tenancyNote) note(`${tenancy ? 'Drafted tenancy' : 'Drafted no tenancy'}: ${tenancyNote}`);
  if (variable) note(`The URL holds a secret, so it is not in the file. Set ${variable} to it.`);
  if (text.includes('${SQLMOAT_URL}')) {
    note('In other folders, give --config: where there is no config, SQLMOAT_URL opens every table.');
  }
  note('Read the draft, then run `sqlmoat doctor` and `sqlmoat schema`.');
}

async function update({ config: path = DEFAULT_CONFIG, format, source, sample, stdout }: Options): Promise<void> {
  const { updateConfig } = await import('@sqlmoat/admin');
  const updated = await withState((state) => {
    const profiles = (name: string): Promise<string> => profileUrl(state.profiles, name);
    return updateConfig({ path, source, sample, write: !stdout, importDriver, profiles });
  });
  if (updated.status !== 'ok') return reportProblem(updated, format);
  const { text, added, left } = updated;
  if (stdout) return print(text.trimEnd());
  if (format !== 'json') for (const line of added) print(printable(line));
  reportDone({ path, added, left }, added.length > 0 ? `Updated ${path}.` : `${path} needs nothing added.`, format);
  if (format !== 'json') for (const line of left) note(`For you to put right: ${line}`);
}

async function urlOf({ url, demo, format }: Options): Promise<string> {
  const demoSources = demo ? Object.values((await configFor({ demo, format })).config.sources) : [];
  const chosen = url ?? demoSources[0]?.url ?? (process.env.SQLMOAT_URL ? '${SQLMOAT_URL}' : undefined);
  if (chosen === undefined) throw new ConfigError('Give --url URL, or set SQLMOAT_URL.');
  return chosen;
}

function unwritable(path: string, code: string | undefined): ConfigError {
  return new ConfigError(
    code === 'EEXIST'
      ? `${path} already exists, and init never overwrites a file. Name another with --config, or use --update or --stdout.`
      : `${path} cannot be written (${code}).`,
  );
}
