/** Reads an Apache Ossie file, formerly Open Semantic Interchange. */
import { groupedBy } from '@sqlmoat/core/driver';
import { isRecord } from '../../staging/data.js';
import { type ModelFile, ossieModels } from '../file.js';
import type { Description, Model, Translation } from '../model.js';
import { cannot, type Omissions } from '../omissions.js';
import { relationOf, Tables } from '../tables.js';
import type { Target } from '../target.js';
import { Datasets } from './datasets.js';
import { Metrics, type Scoped } from './metrics.js';
import { type Described, dataset, metric, relationship, semanticModel } from './shapes.js';

/** What the file's models say of the target's tables. */
export function readOssie({ data }: ModelFile, target: Target, omissions: Omissions): Model {
  const written = omissions.wellFormed('model', ossieModels(data), semanticModel).map((model) => ({
    model,
    sets: omissions.wellFormed('dataset', model.datasets, dataset),
    relationships: omissions.wellFormed('relationship', model.relationships, relationship),
  }));
  const relations = written.flatMap(({ sets }) =>
    sets.flatMap(({ name, source }) => omissions.attempt('dataset', name, () => relationOf(source)) ?? []),
  );
  const tables = new Tables(target.policy.catalog, relations);
  const models = written.map(({ model, sets, relationships }) => {
    if (model.ai_context)
      omissions.add('ai_context', model.name, 'The config has no place for notes on a whole model.');
    const own = sets.flatMap((set) =>
      omissions.wellFormed('metric', set.metrics, metric).map((it) => ({ metric: it, dataset: set })),
    );
    const shared = omissions
      .wellFormed('metric', model.metrics, metric)
      .map((it) => ({ metric: it, dataset: undefined }));
    return { datasets: new Datasets(sets, relationships, tables, target), metrics: scoped([...shared, ...own]) };
  });
  return {
    areTablesMoved: tables.areMoved,
    descriptions: models.flatMap(({ datasets }) => descriptionsOf(datasets, omissions)),
    personal: [],
    joins: models.flatMap(({ datasets }) => datasets.joins(omissions)),
    metrics(final) {
      const byName = groupedBy(
        models.flatMap(({ metrics }) => metrics),
        ({ name }) => name.toLowerCase(),
      );
      const all = new Map<string, Translation>();
      for (const { datasets, metrics } of models) {
        const translator = new Metrics(metrics, datasets, final);
        for (const each of metrics) {
          omissions.attempt('metric', each.name, () => {
            const translations = translator.translate(each);
            const clash = [...translations.keys()].find((name) =>
              byName.get(name.toLowerCase())?.some((other) => other !== each),
            );
            if (clash) cannot(`The file has another metric called ${clash}.`);
            for (const [name, translation] of translations) all.set(name, translation);
          });
        }
      }
      return all;
    },
  };
}

/** Two datasets may each have a `total`. Those become `orders_total` and `refunds_total`. */
function scoped(metrics: readonly Omit<Scoped, 'name'>[]): Scoped[] {
  const byName = groupedBy(metrics, (it) => it.metric.name.toLowerCase());
  return metrics.map((it) => {
    const isShared = it.dataset && byName.get(it.metric.name.toLowerCase())?.length !== 1;
    return { ...it, name: `${isShared ? `${it.dataset?.name}_` : ''}${it.metric.name}`.trim().replace(/[ -]+/g, '_') };
  });
}

function descriptionsOf(datasets: Datasets, omissions: Omissions): Description[] {
  return datasets.all.flatMap((set): Description[] => {
    const table = omissions.attempt('dataset', set.name, () => datasets.tableOf(set));
    if (!table) return [];
    const columns = set.fields.flatMap((field) => {
      const place = omissions.attempt(
        'field',
        `${set.name}.${field.name}`,
        () =>
          datasets.placeOf(set, field) ??
          cannot('It is computed, and callers group by columns. Metrics that use it are kept.'),
      );
      return place ? [{ ...place, text: textOf(field) }] : [];
    });
    return [{ table, text: textOf(set) }, ...columns];
  });
}

/** A table or a column has no synonyms in the config, but a search finds the words of its description. */
function textOf({ description, ai_context: context }: Described): string {
  const { instructions, synonyms } = isRecord(context) ? context : { instructions: context, synonyms: [] };
  const others = [synonyms].flat().filter((word) => typeof word === 'string');
  const sentences = [description, instructions, others.length > 0 && `Also called: ${others.join(', ')}.`].flatMap(
    (text) => (typeof text === 'string' && text.trim()) || [],
  );
  return sentences.map((text, at) => (at < sentences.length - 1 && !/[.!?]$/.test(text) ? `${text}.` : text)).join(' ');
}
