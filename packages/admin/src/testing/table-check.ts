import type { CatalogTable } from '@sqlmoat/core/driver';
import { type Prober, SAMPLE_ROWS, type Sighting } from './prober.js';
import { type Outcome, someOf } from './report.js';
import { canFill, confinedParents, type Evidence, suspicionsOf } from './suspicions.js';
import { attributesOf, differ, filterIn, type Subject, stranger, tableIn, type Viewer } from './viewers.js';

/** All the pairs of a thousand principals would never finish. Each is compared with this many others. */
const MOST_RIVALS = 32;

/** What the check of one table works with. */
export interface TableCheck extends Evidence {
  readonly table: CatalogTable;
  readonly principals: readonly Subject[];
  /** A caller with no role and no attribute. */
  readonly anyone: Subject;
  /** The attributes in which principals may differ and still share rows. */
  readonly ignored: ReadonlySet<string>;
  readonly prober: Prober;
}

/** Checks one table. It yields after each caller, so that every table gets some of the time. */
export async function* checkTable(check: TableCheck): AsyncGenerator<void, Outcome> {
  const { table, prober } = check;
  const { viewers, keys, notes } = viewersOf(check);
  const outcome = (status: Outcome['status'], ...sentences: string[]): Outcome => ({
    status,
    message: [...sentences, ...notes].join(' '),
  });
  if (keys.length === 0) {
    return outcome('incomplete', 'Its filter reads no attribute that tells callers apart, so they see the same rows.');
  }
  const gaps: string[] = [];
  const real = viewers.filter(({ madeUp }) => !madeUp).length;
  if (real < viewers.length) {
    gaps.push(`No two principals differ in ${keys.join(' or ')}, so it was only tried against a made-up caller.`);
  }
  let [sampled, crowded, hasRows] = [false, false, false];
  for (const [at, viewer] of viewers.entries()) {
    if (prober.isSpent) {
      const gap = `Time ran out after ${at} of ${viewers.length} callers. Raise isolation.seconds.`;
      return outcome('incomplete', gap, ...gaps);
    }
    const others = [...viewers.slice(at + 1), ...viewers.slice(0, at)].filter((other) => areRivals(viewer, other));
    crowded ||= others.length > MOST_RIVALS;
    const suspicions = suspicionsOf(table, viewer, others.slice(0, MOST_RIVALS), check);
    const conditions = suspicions.map(({ sql }) => sql);
    let found: Sighting = conditions.length > 0 && (await prober.sees(table, viewer, conditions, sampled));
    if (found === 'slow' && !sampled) {
      sampled = true;
      gaps.push(`It is too slow to check whole, so only the first ${SAMPLE_ROWS} rows of each caller were.`);
      found = await prober.sees(table, viewer, conditions, sampled);
    }
    if (found === true) {
      for (const { sql, message, ignorable } of suspicions) {
        const isCause = suspicions.length === 1 || (await prober.sees(table, viewer, [sql], sampled)) === true;
        if (isCause) return { status: 'failed', message: `${message} ${cure(viewer, ignorable)}` };
        if (prober.isSpent) break;
      }
      return { status: 'failed', message: `A row of another caller's is visible to ${viewer.name}. ${cure(viewer)}` };
    }
    if (found === 'slow')
      return outcome('incomplete', 'It is too slow to check, even in part. Raise isolation.seconds.');
    if (found) {
      const why = found.status === 'failed' ? found.failure.message : found.refusal.detail;
      // A made-up value may be one that the column's type does not have.
      const isFault = found.status === 'failed' && found.failure.kind !== 'permission' && real === viewers.length;
      return {
        ...outcome(isFault ? 'failed' : 'incomplete', `The check could not run. ${why}`),
        audit_id: found.audit_id,
      };
    }
    hasRows ||= (await prober.sees(table, viewer, [])) === true;
    yield;
  }
  if (crowded) gaps.push(`Each of ${real} callers was compared with ${MOST_RIVALS} others, and not with all.`);
  if (!hasRows && real > 0) gaps.push('No principal sees a row, so there was nothing to compare.');
  if (gaps.length > 0) return outcome('incomplete', ...gaps);
  return outcome('passed', `No row is shared among ${real} callers who differ in ${keys.join(' or ')}.`);
}

/** `shared: true` also lifts `tenancy`, so it is no cure for rows that users of one tenant share. */
function cure({ policy }: Viewer, ignorable?: readonly string[]): string {
  if (ignorable)
    return `Correct its filter, or list ${ignorable.join(', ')} under isolation.ignore_attributes if that is meant.`;
  return `Correct its ${policy.rules.tenancy ? 'rules' : 'filter'}. Set shared: true only if all tenants may read what its own filter admits.`;
}

function areRivals(first: Viewer, second: Viewer): boolean {
  return differ(
    first,
    second,
    first.keys.filter((key) => second.keys.includes(key)),
  );
}

/** The callers to compare, one for each way of filling the filter, and notes on the principals that are left out. */
function viewersOf(check: TableCheck): { viewers: Viewer[]; keys: string[]; notes: string[] } {
  const { table, principals, anyone, columns, tenants, ignored, dialect } = check;
  const readBy = ({ policy }: Subject): string[] => attributesOf(filterIn(policy, table));
  const read = [...new Set([anyone, ...principals].flatMap(readBy))];
  // A filter such as `tenant_id = tenant_id`, with its colon forgotten, reads none. The table shows which it should.
  const implied =
    columns.length > 0
      ? columns.map(({ attribute }) => attribute)
      : confinedParents(table, anyone).flatMap(({ references }) => attributesOf(filterIn(anyone.policy, references)));
  const counting = (names: readonly string[]): string[] => [...new Set(names)].filter((name) => !ignored.has(name));
  // Under `region = :region` alone, two tenants of one region see each other's rows.
  const hasIt = ({ attributes }: Subject, name: string): boolean => attributes[name] !== undefined;
  const forgotten = read.some((name) => tenants.has(name))
    ? []
    : implied.filter((name) => tenants.has(name) && principals.some((each) => hasIt(each, name)));
  const keys = counting(read.length > 0 ? [...read, ...forgotten] : implied);
  const viewerOf = (subject: Subject): Viewer | undefined => {
    const filter = filterIn(subject.policy, table);
    const kept = readBy(subject);
    const unread = kept.length > 0 ? forgotten.filter((name) => hasIt(subject, name)) : [];
    const own = read.length > 0 ? counting([...kept, ...unread]) : keys;
    return filter && own.length > 0 ? { ...subject, filter, keys: own } : undefined;
  };

  const [lifted, lacking]: [string[], string[]] = [[], []];
  const distinct = new Map<string, Viewer>();
  const filters: unknown[] = [];
  for (const principal of keys.length > 0 ? principals.filter(({ policy }) => tableIn(policy, table)) : []) {
    const viewer = viewerOf(principal);
    if (!viewer) lifted.push(principal.name);
    else if (!canFill(viewer.filter, viewer, dialect)) lacking.push(principal.name);
    else {
      if (!filters.includes(viewer.filter)) filters.push(viewer.filter);
      const values = [...read, ...keys].map((name) => viewer.attributes[name]);
      const identity = JSON.stringify([filters.indexOf(viewer.filter), values]);
      if (!distinct.has(identity)) distinct.set(identity, viewer);
    }
  }
  const notes = [
    ...(lifted.length > 0 ? [`Left out, since a role lifts the filter: ${someOf(lifted)}.`] : []),
    ...(lacking.length > 0 ? [`Left out, since they lack an attribute and are refused: ${someOf(lacking)}.`] : []),
  ];
  const viewers = [...distinct.values()];
  if (viewers.some((first) => viewers.some((second) => first !== second && areRivals(first, second)))) {
    return { viewers, keys, notes };
  }
  // Callers may all come from a JWT or a host program. Even a made-up one shows a filter that admits everyone.
  const model = viewers[0] ?? [anyone, ...principals].map(viewerOf).find(Boolean);
  const strangers = model ? [1, 2, 3].map((serial) => stranger(model, serial)) : [];
  const apart = strangers.filter((each) => viewers.every((viewer) => areRivals(viewer, each)));
  const added = (apart.length > 0 ? apart : strangers).slice(0, viewers.length > 0 ? 1 : 2);
  return { viewers: [...viewers, ...added], keys, notes };
}
