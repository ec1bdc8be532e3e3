/** dbt has no key of its own for personal data. Projects say it in `meta` and `tags`, in a few usual ways. */
import { isRecord, valueAt } from '../../staging/data.js';
import type { Labelled } from './shapes.js';

/** As in `pii`, `contains_pii`, `personal_data` and `is_sensitive`. */
const PERSONAL = /(^| )(pii|phi|pci|personal|personally identifiable|sensitive)( |$)/;
/** As in `non_pii`, `not personal` and `case_sensitive`. */
const DENIED = /(^| )(no|non|not|false|none|free|safe|case sensitive|time sensitive)( |$)/;
/** Keys whose value is a class of data, as in `classification: pii`. */
const CLASS = /(^| )(class|classification|category|sensitivity|privacy|tags?)$/;
const NO = /^(false|no|n|none|null|0|public|)$/;

/** `containsPII` and `contains_pii` both give `contains pii`. */
function wordsIn(value: unknown): string {
  return String(value ?? '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim();
}

function saysPersonal(label: unknown): boolean {
  const words = wordsIn(label);
  return PERSONAL.test(words) && !DENIED.test(words);
}

function marks(meta: unknown, depth: number): boolean {
  if (!isRecord(meta) || depth > 2) return false;
  return Object.entries(meta).some(([key, value]) => {
    if (saysPersonal(key)) return !NO.test(wordsIn(value));
    if (isRecord(value)) return marks(value, depth + 1);
    if (wordsIn(key) === 'masking policy') return !NO.test(wordsIn(value));
    return CLASS.test(wordsIn(key)) && [value].flat().some(saysPersonal);
  });
}

/** Whether a project marks something as personal, beside it or under its `config`. */
export function isPersonal(item: Labelled): boolean {
  return [item, item.config].some(
    (place) => marks(valueAt(place, ['meta']), 0) || [valueAt(place, ['tags'])].flat().some(saysPersonal),
  );
}
