import type { ErrorSite } from '../appraise/error-sites.js';
import type { TableUse } from '../resolve/resolution.js';
import type { Select } from '../sql/tree.js';
import { branchesOf, type Place } from '../sql/walk.js';
import type { QueryFacts } from './query-facts.js';

/** The SELECT that another is a part of, and whether it computes that part only for its finished rows. */
interface Parent {
  readonly select: Select;
  readonly role: 'feeds' | 'follows' | 'other';
}

/** Tells which error sites are computed only once a table's filter has surely been applied, even if as a join. */
export class Timing {
  readonly #facts: QueryFacts;
  readonly #places: Map<Select, Place> = new Map();

  constructor(facts: QueryFacts) {
    this.#facts = facts;
    for (const place of facts.survey.places) {
      for (const select of place.expr.kind === 'subquery' ? branchesOf(place.expr.query) : [])
        this.#places.set(select, place);
    }
  }

  /** Whether a SELECT is a subquery in an expression. */
  isInExpression(select: Select): boolean {
    return this.#places.has(select);
  }

  comesAfter({ stage, select }: ErrorSite, use: TableUse): boolean {
    if (!select) return false;
    const isOutermost = !this.#places.has(select) && this.#facts.layout.readersOf(select).length === 0;
    if (stage === 'last' && isOutermost) return true;
    const finished = this.#ancestry(select).flatMap((parent) => (parent.role === 'follows' ? parent.select : []));
    if (stage === 'last') finished.push(select);
    const own = this.#facts.layout.ownerOf(use.relation);
    const fed = own
      ? [own, ...this.#ancestry(own).flatMap((parent) => (parent.role === 'feeds' ? parent.select : []))]
      : [];
    return finished.some((each) => fed.includes(each));
  }

  /** The SELECTs around one, as far as there is only one way out. A CTE that is read twice has two. */
  #ancestry(select: Select): Parent[] {
    const parent = this.#parentOf(select);
    return parent ? [parent, ...this.#ancestry(parent.select)] : [];
  }

  #parentOf(select: Select): Parent | undefined {
    const { layout, errorSites, survey } = this.#facts;
    const [reader, second] = layout.readersOf(select);
    const owner = reader && !second ? layout.ownerOf(reader) : undefined;
    if (owner) return { select: owner, role: 'feeds' };
    const place = this.#places.get(select);
    if (!place?.select) return undefined;
    const isLast = survey
      .outwards(place)
      .some((around) => around.select === place.select && errorSites.computedLast.has(around.expr));
    const feeds = place.clause === 'where' || place.clause === 'from';
    return { select: place.select, role: isLast ? 'follows' : feeds ? 'feeds' : 'other' };
  }
}
