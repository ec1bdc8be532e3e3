import { type Lineage, PLAIN } from './lineage.js';
import { rowOf } from './relation.js';
import type { Ref, Relation, RowField } from './resolution.js';
import type { State } from './state.js';

/** One thing that a name could mean. */
export type Meaning = {
  /** The engine surely takes this over anything further out. */
  readonly sure: boolean;
  /** How many of the name's parts name the relation. */
  readonly qualifier: number;
  /** The parts after those used, which reach into the value. */
  readonly extra: number;
} & (
  | { readonly kind: 'column'; readonly ref: Ref }
  | { readonly kind: 'alias'; readonly field: RowField }
  | { readonly kind: 'row' | 'pseudo' | 'absent'; readonly relation: Relation }
  | { readonly kind: 'unknown'; readonly relation: Relation; readonly lineage: Lineage }
  // Something that the engine has, and we know no name of.
  | { readonly kind: 'stray'; readonly lineage: Lineage }
);

/** One part of a dotted name. */
export type NamePart = ReturnType<State['named']>;

/** A name that was looked up, and what it was found to mean. */
export interface Lookup {
  readonly parts: readonly NamePart[];
  readonly meanings: readonly Meaning[];
  readonly aliasesCompete: boolean;
}

/** What a meaning's value draws on. */
export function lineageOfMeaning(meaning: Meaning): Lineage {
  switch (meaning.kind) {
    case 'column':
      return meaning.ref.field.lineage;
    case 'alias':
      return meaning.field.lineage;
    case 'row':
      return rowOf(meaning.relation.shape);
    case 'unknown':
    case 'stray':
      return meaning.lineage;
    case 'pseudo':
    case 'absent':
      return PLAIN;
  }
}
