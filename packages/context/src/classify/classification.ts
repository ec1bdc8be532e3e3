import type { ContextRule } from '@sqlmoat/core/config';
import type { Folder } from '../files/folder.js';
import type { Classification } from '../files/header.js';
import type { Entry } from '../files/manifest.js';
import type { ObjectIdentity } from '../identity.js';
import type { Job } from '../job.js';
import { suggester } from './suggestions.js';

/** The topics under which a folder's resolutions and proposals are stored, outside the folder. */
export const TOPICS = { resolutions: 'resolution', proposals: 'proposal' } as const;

/** The owner's word on one object. */
export interface OwnerChoice {
  readonly context: string;
  readonly description?: string;
  readonly tags: readonly string[];
}

/** What classification goes by. */
export type Classifiable = ObjectIdentity & Pick<Entry, 'id' | 'comment' | 'references'>;

/** An object with its classification, and with suggestions if it is unresolved. */
export type Classified<T> = T & Classification & Pick<Entry, 'suggestions'>;

const UNRESOLVED: Classification = {
  context: null,
  description: null,
  tags: [],
  status: 'UNRESOLVED',
  classified_by: null,
};

/** Classifies by the owner's resolutions, and then by the owner's rules. Nothing in the folder has a say. */
export function classifyAll<T extends Classifiable>(job: Job, folder: Folder, objects: readonly T[]): Classified<T>[] {
  const resolutions = job.folders.facts<OwnerChoice>(folder.info.id, TOPICS.resolutions);
  const decided = objects.map((object) => ({
    ...object,
    ...decide(object, job.settings.rules, resolutions.get(object.id)),
  }));
  return withSuggestions(job, folder, decided);
}

/** Works out the suggestions for objects that have been classified. */
export function withSuggestions<T extends Classifiable & Classification>(
  job: Job,
  folder: Folder,
  objects: readonly T[],
): Classified<T>[] {
  const suggest = suggester(objects, job.folders.facts<string[]>(folder.info.id, TOPICS.proposals));
  return objects.map((object) => {
    const rivals = matching(object, job.settings.rules).map(({ context }) => context);
    return { ...object, suggestions: object.status === 'CONFIRMED' ? [] : suggest(object, rivals) };
  });
}

/** One object's classification. Rules confirm a context only if all that match agree on it. */
export function decide(object: Classifiable, rules?: readonly ContextRule[], resolution?: OwnerChoice): Classification {
  const answers = resolution ? [resolution] : matching(object, rules);
  const [first] = answers;
  if (!first || answers.some(({ context }) => context !== first.context)) return UNRESOLVED;
  return {
    context: first.context,
    description: answers.find(({ description }) => description)?.description ?? object.comment ?? null,
    tags: [...new Set(answers.flatMap(({ tags = [] }) => tags))].sort(),
    status: 'CONFIRMED',
    classified_by: resolution ? 'OWNER' : 'RULE',
  };
}

function matching({ kind, schema, name }: ObjectIdentity, rules: readonly ContextRule[] = []): ContextRule[] {
  if (kind === 'script') return [];
  const [bare, place] = [name.toLowerCase(), schema.toLowerCase()];
  const any = (list: readonly string[] = [], test: (text: string) => boolean): boolean =>
    list.some((text) => test(text.toLowerCase()));
  const full = `${place}.${bare}`;
  return rules.filter(
    ({ names, prefixes, schemas }) =>
      any(names, (text) => text === bare || text === full) ||
      any(prefixes, (text) => bare.startsWith(text) || (text.includes('.') && full.startsWith(text))) ||
      any(schemas, (text) => text === place),
  );
}
