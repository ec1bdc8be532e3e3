import type { Dialect } from '../dialects/dialect.js';
import type { Value as Bound } from '../model/value.js';
import type { Survey, Surveyed } from '../resolve/survey.js';
import { placeholdersOf } from '../sql/placeholders.js';
import type { Literal, Parameter } from '../sql/tree.js';
import { BOOLEAN, type Type, typeOfNumber, typeOfString, UNKNOWN } from './types.js';

/** A query whose expressions are to be appraised. */
export interface AppraisalInput extends Surveyed {
  readonly dialect: Dialect;
  readonly params: readonly Bound[];
  /** In a row filter: where its attributes stand. Each is written to fit whatever it is compared with. */
  readonly attributesAt?: ReadonlySet<number>;
}

const NULL: Type = { kind: 'null', size: 0 };

/** The types of a query's literals and parameters. */
export class Constants {
  readonly #query: AppraisalInput;
  readonly #survey: Survey;
  #slots: ReadonlyMap<number, number> | undefined;
  #retyped: ReadonlySet<number> | undefined;

  constructor(query: AppraisalInput, survey: Survey) {
    this.#query = query;
    this.#survey = survey;
  }

  typeOf(expr: Literal | Parameter): Type {
    if (expr.kind === 'parameter') return this.#typeOfParameter(expr);
    if (expr.type === 'null' || this.#query.attributesAt?.has(expr.start)) return NULL;
    if (expr.type === 'number') return typeOfNumber(expr.value);
    return expr.type === 'string' ? typeOfString(expr.value) : expr.type === 'boolean' ? BOOLEAN : UNKNOWN;
  }

  #typeOfParameter(expr: Parameter): Type {
    const { dialect, params } = this.#query;
    const slot = this.#slotOf(expr);
    const value = params[slot];
    this.#retyped ??= dialect.planner.typedParameters ? new Set() : this.#findRetyped();
    if (value === undefined || this.#retyped.has(slot)) return UNKNOWN;
    if (value === null) return NULL;
    if (typeof value === 'string' || dialect.planner.typing === 'parsed') return typeOfString(String(value));
    return typeof value === 'number' ? typeOfNumber(String(value)) : BOOLEAN;
  }

  #slotOf(expr: Parameter): number {
    const { parsed, dialect } = this.#query;
    this.#slots ??= placeholdersOf(parsed.tokens, dialect.lexerRules).slots;
    return this.#slots.get(parsed.tree.spanOf(expr)?.start ?? -1) ?? -1;
  }

  /**
   * A placeholder has one type for all its uses, so one use can force a conversion on another. That is ruled out if it
   * has one use, or if each use is compared with a column and all those columns are of one type.
   */
  #findRetyped(): Set<number> {
    const [types, retyped] = [new Map<number, string | undefined>(), new Set<number>()];
    for (const { expr, parent } of this.#survey.places) {
      if (expr.kind !== 'parameter') continue;
      const column = parent?.expr.kind === 'comparison' ? this.#survey.columnOf(parent.expr.left) : undefined;
      const [slot, type] = [this.#slotOf(expr), column?.field.lineage.type?.declared];
      if (types.has(slot) && (type === undefined || type !== types.get(slot))) retyped.add(slot);
      types.set(slot, type);
    }
    return retyped;
  }
}
