/** Turns the Jinja filters of dbt's metrics into conditions on a metric's rows. */
import { type ColumnRef, type Expr, GRAINS, type Grain } from '@sqlmoat/core/guard';
import { dottedName, type Edit, type Fragment, nameSpan } from '../fragment.js';
import { named } from '../items.js';
import { cannot } from '../omissions.js';
import type { Target } from '../target.js';
import type { Entities, Found } from './entities.js';
import { type Reference, readTemplate } from './jinja.js';
import type { Element, SemanticModel } from './shapes.js';

const FINE_GRAINS = /^(hour|minute|(nano|micro|milli)?second)$/;
const TIME_OF_DAY = /^\d{4}-\d\d-\d\d[ T](?![0:.]+Z?$)/;

/** The rows that a metric aggregates. */
export interface Rows {
  readonly model: SemanticModel;
  readonly time?: Element;
  /** A period's value comes from rows of other periods, or there is one without any rows. */
  readonly spansTime: boolean;
}

/** A metric that is one aggregate of its own table's columns, which a subquery can repeat. */
export interface PlainMetric {
  readonly model: SemanticModel;
  readonly sql: string;
  readonly filter?: string;
}

/** A grain that sqlmoat has. Throws `CannotImport` for any other. */
export function grainOf(written: string): Grain {
  const why = FINE_GRAINS.test(written) ? 'is shorter than a day' : 'belongs to a custom calendar';
  return GRAINS.find((grain) => grain === written) ?? cannot(`It counts time by the ${written}, which ${why}.`);
}

/** Whether a time dimension is declared to tell apart the times within a day. */
export function isFine(time: Element | undefined): boolean {
  return FINE_GRAINS.test(time?.type_params?.time_granularity ?? '');
}

/** Translates filters for one target. */
export class Filters {
  constructor(
    private readonly entities: Entities,
    private readonly target: Target,
    private readonly plainMetric: (name: string) => PlainMetric,
  ) {}

  /** One condition for all the templates, or nothing if there are none. */
  translate(templates: readonly string[], rows: Rows): string | undefined {
    const conditions = [...new Set(templates.map((template) => this.#condition(template, rows)))];
    return conditions.length > 1 ? conditions.map((condition) => `(${condition})`).join(' AND ') : conditions[0];
  }

  /** A dimension or an entity, as an operand. */
  valueSql({ model, element, route }: Found): string {
    return this.target.rowSql(element.expr ?? this.target.spell(element.name), this.entities.tableOf(model), route);
  }

  #condition(template: string, rows: Rows): string {
    const { sql, references } = readTemplate(template);
    const fragment = this.target.parse(sql);
    if (fragment.aggregates().length > 0) cannot('Its filter holds an aggregate.');
    const edits = fragment.columns().flatMap((column): Edit[] => {
      const reference = references.get(dottedName(column).toLowerCase());
      if (reference?.kind === 'Metric') return [this.#metricTest(reference, column, fragment, rows)];
      if (reference) return [{ ...nameSpan(column), text: this.#operand(reference, fragment, rows) }];
      return fragment.mayBeKeyword(column) ? [] : cannot(`Its filter names ${dottedName(column)} outside Dimension().`);
    });
    if (edits.length !== references.size) cannot('Its filter has Jinja inside a string or a comment.');
    return fragment.write(edits);
  }

  #operand(reference: Reference, fragment: Fragment, rows: Rows): string {
    if (reference.kind === 'Entity') return this.valueSql(this.entities.find(rows.model, reference.path, 'entities'));
    const last = reference.path.at(-1) ?? '';
    const endsInGrain = reference.path.length > 1 && (FINE_GRAINS.test(last) || GRAINS.some((grain) => grain === last));
    // A dimension may itself be called `month`, as in `order__month`.
    const hasSuffix = endsInGrain && (reference.path.length > 2 || reference.path[0] === 'metric_time');
    const path = hasSuffix ? reference.path.slice(0, -1) : reference.path;
    const found =
      path.join() === 'metric_time'
        ? {
            model: rows.model,
            element: rows.time ?? cannot('Its filter names metric_time, and it has no time.'),
            route: [],
          }
        : this.entities.find(rows.model, path, 'dimensions');
    if (found.element.type !== 'time') return this.valueSql(found);

    if (reference.datePart)
      cannot(`Its filter takes the ${reference.datePart} of a date, which engines number differently.`);
    if (found.element === rows.time && rows.spansTime)
      cannot('It has a filter on its own time as well as a window, an offset or a time spine.');
    if (fragment.tokens.some(({ type, text }) => type === 'string' && TIME_OF_DAY.test(text)))
      cannot('Its filter compares a date with a time of day.');
    const declared = found.element.type_params?.time_granularity ?? 'day';
    const usual = path.join() === 'metric_time' && FINE_GRAINS.test(declared) ? 'day' : declared;
    const grain = grainOf((hasSuffix ? last : reference.grain) ?? usual);
    if (grain === 'day' && found.element === rows.time) return 'time';
    return this.target.periodSql(this.valueSql(found), grain);
  }

  /**
   * `{{ Metric('bookings', group_by=['listing']) }} > 2` becomes
   * `listing_id IN (SELECT listing_id FROM bookings GROUP BY listing_id HAVING sum(1) > 2)`. For a listing with no
   * bookings the first is NULL and the second is false, which is the same only where no NOT is above it.
   */
  #metricTest({ path: [name = ''], groupBy }: Reference, column: ColumnRef, fragment: Fragment, rows: Rows): Edit {
    const test = alternatives(fragment.root).find((part) => part.kind === 'comparison' && part.left === column);
    const at = fragment.tokens.findIndex(({ start }) => start === nameSpan(column).start);
    const [operator, number] = fragment.tokens.slice(at + 1);
    const isSimple =
      test?.kind === 'comparison' &&
      test.right[0]?.kind === 'literal' &&
      /^([<>]=?|=|<>|!=)$/.test(operator?.key ?? '');
    if (!isSimple || number?.type !== 'number')
      return cannot('Its filter does more with Metric() than compare it with a number.');

    const { model, sql, filter } = this.plainMetric(name);
    const links = groupBy.flatMap((entity) => entity.split('__'));
    const entity = links.at(-1) ?? '';
    const inner = this.entities.find(model, links, 'entities');
    const outer = named(rows.model.entities, entity);
    if (groupBy.length !== 1 || inner.route.length > 0 || !outer)
      return cannot(`Its filter groups ${name} by something other than one entity that both models have.`);
    const key = this.valueSql(inner);
    const from = `${this.target.tableSql(this.entities.tableOf(model))}${filter ? ` WHERE ${filter}` : ''}`;
    const keys = `SELECT ${key} FROM ${from} GROUP BY ${key} HAVING ${sql} ${operator?.key} ${number.text}`;
    const own = this.valueSql({ model: rows.model, element: outer, route: [] });
    return { start: nameSpan(column).start, end: number.end, text: `${own} IN (${keys})` };
  }
}

/** The conditions that AND and OR combine. */
function alternatives(expr: Expr): Expr[] {
  return expr.kind === 'logic' && expr.operator !== 'not' ? expr.operands.flatMap(alternatives) : [expr];
}
