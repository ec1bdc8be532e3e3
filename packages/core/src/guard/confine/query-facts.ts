import type { Appraisal, ColumnRead } from '../appraise/appraisal.js';
import type { Appraiser } from '../appraise/appraiser.js';
import type { AppraisalInput } from '../appraise/constants.js';
import { ErrorSites } from '../appraise/error-sites.js';
import type { Condition, Layout } from '../appraise/layout.js';
import type { Planner } from '../dialects/planners/planner.js';
import type { Carriers } from '../masks/carriers.js';
import type { FilterTraits } from '../policy/filter-traits.js';
import type { Policy } from '../policy/policy.js';
import type { Relation, TableUse } from '../resolve/resolution.js';
import type { Survey } from '../resolve/survey.js';
import { lastStartingBy } from '../sql/spans.js';
import type { Token } from '../sql/token.js';
import type { Expr, Span } from '../sql/tree.js';
import { plainConditions } from './plain-form.js';

/** A query whose tables are to be confined. */
export interface Confinable extends AppraisalInput {
  readonly policy: Policy;
  readonly carriers: Carriers;
}

/** A query with everything that the defences ask about it. */
export class QueryFacts {
  readonly query: Confinable;
  readonly survey: Survey;
  readonly planner: Planner;
  readonly errorSites: ErrorSites;
  readonly layout: Layout;
  readonly appraiser: Appraiser;
  /** The tables that have a row filter. */
  readonly filtered: ReadonlyMap<TableUse, FilterTraits>;
  /** What the rewritten query calls an item of FROM. */
  readonly nameOf: (relation: Relation) => string | undefined;
  #plain: ReadonlySet<Condition> | undefined;

  constructor(query: Confinable, survey: Survey, nameOf: (relation: Relation) => string | undefined) {
    this.query = query;
    this.survey = survey;
    this.planner = query.dialect.planner;
    this.errorSites = new ErrorSites(query, survey);
    this.layout = this.errorSites.layout;
    this.appraiser = this.errorSites.appraiser;
    this.nameOf = nameOf;
    this.filtered = new Map(
      query.resolution.tables.flatMap((use) => {
        const traits = use.table && query.policy.filters.get(use.table)?.traits;
        return traits ? [[use, traits] as const] : [];
      }),
    );
  }

  spanOf(expr: Expr): Span | undefined {
    return this.query.parsed.tree.spanOf(expr);
  }

  tokensIn({ start, end }: Span): readonly Token[] {
    const { tokens } = this.survey;
    const inside = tokens.slice(lastStartingBy(tokens, start), lastStartingBy(tokens, end - 1) + 1);
    this.survey.spend(inside.length);
    return inside;
  }

  /** The columns that the query reads of one of its tables. */
  readsOf(use: TableUse): ColumnRead[] {
    const columns = use.whole ? (use.table?.columns ?? []) : [...use.columns];
    return columns.flatMap((column) => [...this.appraiser.columns.stored(use, column).reads]);
  }

  /** Whether a condition may be neither guarded nor veiled. */
  mustStayPlain(condition: Condition): boolean {
    this.#plain ??= plainConditions(this);
    return this.#plain.has(condition);
  }

  /**
   * The pairs of values by which a condition joins: `a.x = b.y` or `x IN (SELECT y …)`. An engine can find such pairs
   * by a hash or an index, but only as long as the condition keeps its form.
   */
  joinOf({ expr, clause }: Condition): (readonly [Appraisal, Appraisal])[] | undefined {
    if (expr.kind !== 'comparison' || clause === 'having') return undefined;
    const pairs = this.appraiser.pairsOf(expr);
    if (this.survey.membershipOf(expr)) return pairs;
    const isApart = ([a, b]: readonly [Appraisal, Appraisal]): boolean =>
      a.names.size > 0 && b.names.size > 0 && ![...a.names].some((relation) => b.names.has(relation));
    const isEquality = expr.operator === '=' || expr.operator === 'is not distinct from';
    return isEquality && expr.right[0]?.kind !== 'subquery' && pairs?.every(isApart) ? pairs : undefined;
  }
}
