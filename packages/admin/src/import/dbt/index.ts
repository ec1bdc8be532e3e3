/** Reads either of dbt's manifests. `manifest.json` holds all that `semantic_manifest.json` does, and the project's tables too. */
import { isRecord, valueAt } from '../../staging/data.js';
import type { ModelFile } from '../file.js';
import type { Description, Model, Place } from '../model.js';
import type { Omissions } from '../omissions.js';
import { columnOf, Tables } from '../tables.js';
import type { Target } from '../target.js';
import { Entities, relationOfModel } from './entities.js';
import { Metrics } from './metrics.js';
import { Nodes } from './nodes.js';
import { isPersonal } from './personal.js';
import { type Element, metric, type SemanticModel, semanticModel } from './shapes.js';

/** What a manifest says of the target's tables. */
export function readDbt({ data }: ModelFile, target: Target, omissions: Omissions): Model {
  // The semantic manifest has lists, and the full one has sections by id.
  const items = (key: string): unknown[] => {
    const section = data[key];
    const all = isRecord(section) ? Object.values(section) : Array.isArray(section) ? section : [];
    return all.filter((item) => valueAt(item, ['config', 'enabled']) !== false);
  };
  const models = omissions.wellFormed('semantic model', items('semantic_models'), semanticModel);
  const metrics = omissions.wellFormed('metric', items('metrics'), metric);
  for (const query of items('saved_queries'))
    omissions.add(
      'saved query',
      String(valueAt(query, ['name'])),
      'Ask for its metrics and groups with query_metrics.',
    );

  const nodes = new Nodes(data, omissions);
  const tables = new Tables(target.policy.catalog, [...nodes.relations, ...models.map(relationOfModel)]);
  const entities = new Entities(models, tables, target);
  const descriptions: Description[] = [];
  const personal: Place[] = [];
  const keys: Place[] = [];
  const readElement = (model: SemanticModel, element: Element, kind: string): void => {
    const place = entities.placeOf(model, element);
    if (place && element.description) descriptions.push({ ...place, text: element.description });
    if (place && kind === 'entity' && entities.isKey(model, element)) keys.push(place);
    if (isPersonal(element)) personal.push(...(place ? [place] : inputsOf(model, element)));
    if (!place)
      omissions.add(
        kind,
        `${model.name}.${element.name}`,
        'It is computed, and callers group by columns. Filters that use it are kept.',
      );
  };
  const inputsOf = (model: SemanticModel, { expr }: Element): Place[] => {
    const [table, fragment] = [entities.tableOf(model), target.parse(expr ?? '')];
    const names = fragment.columns().filter((column) => !fragment.mayBeKeyword(column));
    return names.map(({ name }) => ({ table, column: columnOf(table, name.at(-1)?.text ?? '') }));
  };
  for (const model of models) {
    const table = omissions.attempt('semantic model', model.name, () => entities.tableOf(model));
    if (!table) continue;
    if (model.description) descriptions.push({ table, text: model.description });
    for (const [kind, elements] of [
      ['entity', model.entities],
      ['dimension', model.dimensions],
    ] as const) {
      for (const element of elements)
        omissions.attempt(kind, `${model.name}.${element.name}`, () => readElement(model, element, kind));
    }
  }

  const stored = nodes.read(
    tables,
    keys.map(({ column }) => column),
  );
  return {
    areTablesMoved: tables.areMoved,
    descriptions: [...stored.descriptions, ...descriptions],
    personal: [...stored.personal, ...personal],
    joins: [...entities.joins(omissions), ...stored.joins],
    metrics: (final) => new Metrics(metrics, entities, final).translateAll(omissions),
  };
}
