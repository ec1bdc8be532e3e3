/** How a call goes wrong and how it is audited, for packages that add operations of their own. */
export { refusal } from '../guard/model/refusal.js';
export { isStop } from './deadline.js';
export {
  type CallProblem,
  CallProblemError,
  failed,
  misconfigured,
  OwnerError,
  problemFor,
  problemOf,
  refused,
  withoutDetail,
} from './problem.js';
export { type AuditEntry, type Recorded, recordEvent, UNAVAILABLE } from './recorder.js';
export { type Overflow, RowBudget } from './row-budget.js';
