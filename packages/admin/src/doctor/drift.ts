import type { Policy } from '@sqlmoat/core/guard';
import { entryTexts, patternsOf } from '@sqlmoat/core/guard';

/** A sentence for each schema or pattern of a policy that reaches no table. Each may be a typo, or may be foresight. */
export function idleRules({ rules, catalog }: Policy): string[] {
  const { schemas = [], include = [], exclude = [] } = rules;
  const stocked = new Set(catalog.tables.map(({ schema }) => schema.toLowerCase()));
  const idle = (key: string, names: readonly string[], reaches: (name: string) => boolean): string[] =>
    names.filter((name) => !reaches(name)).map((name) => `The entry "${name}" under ${key} matches no table.`);
  return [
    ...idle('schemas', schemas, (name) => stocked.has(entryTexts(name).at(-1)?.toLowerCase() ?? '')),
    ...idle('include', include, (name) => catalog.tables.some(patternsOf({ include: [name] }, catalog).includes)),
    ...idle('exclude', exclude, (name) => catalog.tables.some(patternsOf({ exclude: [name] }, catalog).excludes)),
  ];
}
