import type { Dialect } from '../dialects/dialect.js';
import type { Storage } from '../dialects/masking/masking.js';
import type { Policy } from '../policy/policy.js';
import { either, type Lineage } from '../resolve/lineage.js';
import type { MaskedUse } from '../resolve/masked-use.js';
import type { Resolution } from '../resolve/resolution.js';
import type { VisibleColumn, VisibleTable } from '../resolve/visible.js';
import { type Marks, newMarks } from './marks.js';
import { storageOf } from './storage.js';

/** How a masked column's values travel from its table's subquery to Node, in one query. */
export interface Carrier {
  /**
   * - `masked`: as masked text. The rest of the query never sees the true value, whatever the resolver missed.
   * - `pseudonym` and `packed`: as tagged true text (see `Marks`). The key behind pseudonyms outlives the query, so it
   *   never goes to a server, whose logs would keep it.
   * - `true`: untouched. This is for a filterable column that the query filters by, and for a pseudonym of a type that
   *   the engine writes differently from its client.
   */
  readonly form: 'masked' | 'pseudonym' | 'packed' | 'true';
  readonly table: VisibleTable;
  readonly storage: Storage;
  /** Columns that are compared with each other share this number, and with it the key of their tokens. */
  readonly group: number;
  /** The query asks which of its values are equal. */
  readonly compared: boolean;
}

/** The carrier of each masked column of the tables that a query reads. */
export class Carriers {
  readonly #carriers: Map<VisibleColumn, Carrier> = new Map();
  #marks: Marks | undefined;

  constructor({ tables, maskedUses }: Resolution, { catalog }: Policy, { masking }: Dialect) {
    const [opened, held, compared] = [new Set<VisibleColumn>(), new Set<VisibleColumn>(), new Set<VisibleColumn>()];
    const groups = new Map<VisibleColumn, Set<VisibleColumn>>();
    for (const use of maskedUses) {
      const { masked } = wholeLineage(use);
      const onlyShows = use.kind === 'hold' || use.kind === 'pick' || use.kind === 'append';
      for (const column of masked) {
        if (column.filterable && !onlyShows) opened.add(column);
        if (use.kind === 'hold') held.add(column);
        if (needsEquality(use)) compared.add(column);
      }
      if (!needsEquality(use)) continue;
      const joined = new Set(masked.flatMap((column) => [...(groups.get(column) ?? [column])]));
      for (const column of joined) groups.set(column, joined);
    }
    for (const table of new Set(tables.flatMap((use) => (use.table?.protected ? use.table : [])))) {
      for (const column of table.columns.filter(({ mask }) => mask)) {
        const storage = storageOf(column.definition, table.definition, catalog);
        const alike = [...(groups.get(column) ?? [column])];
        const tagged = alike.some((other) => held.has(other)) && masking.paddedHex ? 'packed' : 'pseudonym';
        const own = column.mask !== 'pseudonym' ? 'masked' : masking.exact('', storage) ? tagged : 'true';
        const partner = alike.find((other) => this.#carriers.has(other));
        const group = partner ? this.of(partner).group : this.#carriers.size;
        const form = opened.has(column) ? 'true' : own;
        this.#carriers.set(column, { form, table, storage, group, compared: compared.has(column) });
      }
    }
  }

  of(column: VisibleColumn): Carrier {
    const carrier = this.#carriers.get(column);
    if (!carrier) throw new Error('A masked column belongs to no table of the query.');
    return carrier;
  }

  /** Whether a column's masked text is followed by a tag. */
  isTagged(column: VisibleColumn): boolean {
    const { form, compared } = this.of(column);
    return form === 'masked' && compared && keepsEquality(column);
  }

  /** Whether a column that the owner has not opened travels untouched. */
  get hasTrueSecrets(): boolean {
    return [...this.#carriers].some(([{ filterable }, { form }]) => form === 'true' && !filterable);
  }

  /** The query's secrets, which exist once the rewrite has asked for them. */
  get marks(): Marks | undefined {
    return this.#marks;
  }

  requireMarks(): Marks {
    this.#marks ??= newMarks();
    return this.#marks;
  }
}

/** Whether a column's mask shows which of its values are equal. */
export function keepsEquality({ mask }: VisibleColumn): boolean {
  return mask === 'email' || mask === 'last4' || mask === 'pseudonym';
}

/** Whether a use depends on which true values are equal. */
export function needsEquality(use: MaskedUse): boolean {
  return use.kind === 'equate' || (use.kind === 'group' && !use.byKey);
}

/** All that a use draws on. */
export function wholeLineage(use: MaskedUse): Lineage {
  return use.kind === 'equate' ? either([use.lineage, use.other]) : use.lineage;
}
