/** Casts to and from dates, on an engine whose facts about dates are listed. */
import type { DateFacts } from '../dialects/planners/date-facts.js';
import type { OperationResult } from './operators.js';
import { driftOfSpelt } from './times.js';
import { isTime, TEXT, type Type, UNKNOWN } from './types.js';

/** Without a length, each of these has room for a day. */
const ROOMY_TEXT = /^(varchar|string|text)$/;

/** The outcome of a cast. Nothing, if these facts have no bearing on it. */
export function castOfDate(value: Type, target: Type, simple: boolean, dates: DateFacts): OperationResult | undefined {
  if (target.kind === 'interval') return dates.castsToInterval ? undefined : { type: UNKNOWN, total: false };
  const isNear = isTime(value) && Number.isFinite(value.size);
  if (isNear && value.kind === 'date' && simple && ROOMY_TEXT.test(target.declared ?? ''))
    return { type: TEXT, total: true };
  if (!isTime(target) || value.kind === 'null') return undefined;
  // SQL Server's `timestamp` is a string of bytes.
  if (target.kind !== 'date' && !dates.clockTimes.some(([name]) => name.test(target.declared ?? '')))
    return { type: UNKNOWN, total: false };
  if (value.untyped) {
    const drift = driftOfSpelt(value.constant ?? '', target.declared ?? '', dates);
    return { type: { ...target, size: drift ?? UNKNOWN.size }, total: drift !== undefined };
  }
  const narrows = isTime(value) && target.kind === 'date' && dates.castsToDate === true;
  return { type: { ...target, size: isNear ? value.size : UNKNOWN.size }, total: isNear || narrows };
}
