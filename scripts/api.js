// Compares the built packages' public types with the reports in api/. With --update, it rewrites the reports.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { PACKAGES, ROOT, stop } from './workspace.js';

/** The Redshift driver builds on this entry of PostgreSQL's, which promises nothing. */
const PRIVATE = /\/internal$/;
const REPORTS = join(ROOT, 'api');

const scratch = mkdtempSync(join(tmpdir(), 'sqlmoat-api-'));
process.once('exit', () => rmSync(scratch, { recursive: true }));

const entries = PACKAGES.flatMap(({ name, dir, exports = {} }) =>
  Object.entries(exports)
    .filter(([path, { types }]) => types && !PRIVATE.test(name + path.slice(1)))
    .map(([path, { types }]) => ({
      dir,
      types: join(dir, types),
      report: basename(dir) + path.slice(1).replace('/', '-'),
    })),
);
const configs = entries.map(configOf);
const compilerState = CompilerState.create(configs[0], { additionalEntryPoints: entries.map(({ types }) => types) });
for (const config of configs) Extractor.invoke(config, { compilerState, messageCallback: showErrors });

const [built, committed] = [scratch, REPORTS].map(reportsIn);
if (process.argv.includes('--update')) {
  for (const name of committed.keys()) rmSync(join(REPORTS, name));
  for (const [name, text] of built) writeFileSync(join(REPORTS, name), text);
} else {
  const names = new Set([...built.keys(), ...committed.keys()]);
  const changed = [...names].filter((name) => built.get(name) !== committed.get(name));
  if (changed.length > 0) {
    stop(`The public API differs from ${changed.join(', ')} in api/. If that is meant, run "pnpm api:update".`);
  }
}

function configOf({ dir, types, report }) {
  const { compilerOptions } = JSON.parse(readFileSync(join(ROOT, 'tsconfig.base.json'), 'utf8'));
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(dir, 'package.json'),
    configObject: {
      projectFolder: ROOT,
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions: { ...compilerOptions, rootDir: '.' }, files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName: report,
        reportFolder: REPORTS,
        reportTempFolder: scratch,
        // A type that is not exported can still break callers, through an export that uses it.
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: 'error' } },
        // Its own warnings carry line numbers, which would change the report for no reason.
        extractorMessageReporting: { default: { logLevel: 'none' }, 'ae-forgotten-export': { logLevel: 'none' } },
      },
    },
  });
}

function showErrors(message) {
  message.handled = true;
  if (message.category === 'Compiler') stop(message.formatMessageWithLocation(ROOT));
}

function reportsIn(folder) {
  mkdirSync(folder, { recursive: true });
  const read = (name) => readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n');
  return new Map(readdirSync(folder).map((name) => [name, read(name)]));
}
