import { REDACTED } from '../dialects/masking/masking.js';
import { TAG_LETTERS } from '../masks/marks.js';
import type { VisibleColumn } from '../resolve/visible.js';
import type { Rewriting } from './index.js';

/**
 * What a table's subquery yields for a masked column, given the SQL of its true `value`:
 *
 *   CASE WHEN value IS NULL THEN NULL ELSE <masked text, with any tag> END
 */
export function maskedColumnSql({ dialect, carriers }: Rewriting, column: VisibleColumn, value: string): string {
  const { masking } = dialect;
  const { form, storage, group } = carriers.of(column);
  if (form === 'true') return value;
  const tag = (): string[] => {
    const { marker, key } = carriers.requireMarks();
    const identity = masking.normalForm(value, storage) ?? masking.exact(value, storage) ?? "''";
    return [`'${marker}${TAG_LETTERS[form]}'`, masking.hash(masking.concat(`'${key}:${group}:'`, identity))];
  };
  const hasToken = form !== 'masked' || carriers.isTagged(column);
  const pieces = (): string[] => {
    if (form === 'masked') return hasToken ? [maskedText(), ...tag()] : [maskedText()];
    const exact = masking.exact(value, storage) ?? "''";
    return [...tag(), form === 'packed' ? (masking.paddedHex?.(exact) ?? "''") : exact];
  };
  const maskedText = (): string => {
    const { mask } = column;
    const partial = mask === 'email' || mask === 'last4' || mask === 'year' ? mask : undefined;
    const text = partial && masking.text(value, storage, partial);
    return partial && text ? masking.shown(partial, text) : `'${REDACTED}'`;
  };
  const [only, ...more] = pieces();
  const text = more.length > 0 ? masking.concat(only ?? '', ...more) : only;
  return masking.collate(`CASE WHEN ${masking.isNull(value)} THEN NULL ELSE ${text} END`, value, storage, hasToken);
}
