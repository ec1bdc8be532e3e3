/** `metrics import`: adds what a dbt or Ossie file says to a config. It only ever adds, and never what shows callers more. */
import {
  type Config,
  ConfigError,
  createMoat,
  type Failed,
  type HostServices,
  type Refused,
  type SourceAccess,
} from '@sqlmoat/core';
import { problemOf, withoutDetail } from '@sqlmoat/core/calls';
import { parseConfig, parseConfigData, readConfigText, rulesOf } from '@sqlmoat/core/config';
import type { Catalog } from '@sqlmoat/core/driver';
import { loadGuard } from '@sqlmoat/core/guard';
import { wider } from '../init/additions.js';
import { replaceText } from '../staging/file.js';
import { rewriteYaml } from '../staging/yaml/rewrite.js';
import { addMetrics } from './add-metrics.js';
import { type Addition, Amendment, withAdditions } from './amendment.js';
import { readDbt } from './dbt/index.js';
import { diffOf } from './diff.js';
import { type ModelFile, readModelFile } from './file.js';
import { type LeftOut, Omissions } from './omissions.js';
import { readOssie } from './ossie/index.js';
import { addDescriptions, addMasks, addRelationships, type Step } from './table-rules.js';
import { Target } from './target.js';

/** Which file to import, and where. */
export interface ImportOptions extends HostServices {
  /** A dbt manifest or an Ossie model. */
  readonly file: string;
  /** The config file. */
  readonly path: string;
  /** It is needed only where the config has several. */
  readonly source?: string;
  /** False leaves the config file alone. */
  readonly write?: boolean;
}

/** The outcome of an import. */
export interface Imported {
  readonly status: 'ok';
  readonly format: ModelFile['format'];
  readonly source: string;
  /** How many of each the config gains. */
  readonly added: Readonly<Record<'metrics' | 'relationships' | 'descriptions' | 'masks', number>>;
  /** Those additions as YAML, with `+` before each new line. It is empty if there are none. */
  readonly diff: string;
  readonly leftOut: readonly LeftOut[];
  /** Sentences for the owner, such as which tables a new mask closes. */
  readonly notes: readonly string[];
}

/** Imports a model file. The config file is replaced in one step, and only if something is added. */
export async function importModel(options: ImportOptions): Promise<Imported | Refused | Failed> {
  const { path } = options;
  try {
    const file = await readModelFile(options.file);
    const before = readConfigText(path);
    const loaded = await parseConfig(before, path);
    const moat = await createMoat({ ...options, config: loaded });
    try {
      const source = moat.ownerSession().source(options.source);
      const { additions, leftOut, notes } = await plan(file, loaded.config, source);
      const data = await parseConfigData(before);
      const root = ['sources', source.name];
      const literal = additions.map((addition) => ({ ...addition, value: withoutVariables(addition.value) }));
      if (literal.length > 0) {
        const text = await rewriteYaml(before, withAdditions(data, literal, root));
        await parseConfig(text, path);
        if (options.write !== false) await replaceText(path, before, text);
      }
      const diff = diffOf(withAdditions({}, literal, root), data).join('\n');
      return {
        status: 'ok',
        format: file.format,
        source: source.name,
        added: countsOf(additions),
        diff,
        leftOut,
        notes,
      };
    } finally {
      await moat.close();
    }
  } catch (error) {
    return withoutDetail(problemOf(error));
  }
}

async function plan(
  file: ModelFile,
  config: Config,
  source: SourceAccess,
): Promise<{ additions: Addition[]; leftOut: LeftOut[]; notes: string[] }> {
  const dialect = await source.dialect();
  const [guard, catalog] = await Promise.all([loadGuard(dialect), catalogOf(source)]);
  const amendment = new Amendment(config, source.name, guard, catalog);
  const omissions = new Omissions();
  const roles = Object.keys(config.roles ?? {});
  const step = (): Step => ({
    amendment,
    omissions,
    target: new Target(dialect, guard.language, amendment.policy(roles)),
  });

  const first = step();
  const fatal = first.target.policy.problems.find(({ severity }) => severity === 'fatal');
  if (fatal)
    throw new ConfigError(
      `Nothing was imported, since source ${source.name} must be put right first. ${fatal.message}`,
    );
  const model = (file.format === 'Ossie model' ? readOssie : readDbt)(file, first.target, omissions);
  // Masks go first, so that all else is judged by what callers will then see.
  addMasks(model.personal, first);
  addDescriptions(model.descriptions, step());
  addRelationships(model.joins, step());
  const last = step();
  await addMetrics(model.metrics(last.target), last);

  for (const held of roles.length > 0 ? [[], ...roles.map((role) => [role]), roles] : [[]]) {
    const widened = wider(amendment.policy(held), guard.bind(rulesOf(source.config), catalog, held));
    if (widened) throw new ConfigError(`Nothing was written, since the import would show more of ${widened}.`);
  }
  const closed = last.target.policy.closed.filter(({ definition }) => first.target.visible(definition));
  const moved = model.areTablesMoved
    ? ["None of the file's tables is in the schema that it gives, so they were matched by name."]
    : [];
  return {
    additions: amendment.additions,
    leftOut: omissions.all,
    notes: [...moved, ...closed.map(({ message }) => message)],
  };
}

async function catalogOf(source: SourceAccess): Promise<Catalog> {
  if (source.isPerTenant)
    throw new ConfigError(
      `Source ${source.name} has a catalog for each tenant. Import into a copy of the config that names one tenant's schema, and copy the additions across.`,
    );
  // A source that withholds nothing is not asked what its views read, which matters as soon as it gains a mask.
  const rules = rulesOf(source.config);
  const request = await source.catalogRequest({ ...rules, columns: { '*.*': { mask: 'redact' }, ...rules.columns } });
  return source.use((database, signal) => database.introspect({ ...request, reachable: undefined }, signal));
}

/** A `${SECRET}` in a description would otherwise be filled in from the environment, and shown to agents. */
function withoutVariables(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value).replaceAll('${', () => '$${'));
}

function countsOf(additions: readonly Addition[]): Imported['added'] {
  const count = (key: string): number =>
    additions.filter(({ path }) => (path[0] === 'tables' || path[0] === 'columns' ? path.at(-1) : path[0]) === key)
      .length;
  return {
    metrics: count('metrics'),
    relationships: count('relationships'),
    descriptions: count('description'),
    masks: count('mask'),
  };
}
