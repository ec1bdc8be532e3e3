import { isKind, type Masking, STANDARD_MASKING } from './masking.js';
import { POSIX_CLASSES, shownByRegex } from './regex.js';
import { plainTypes } from './warehouse.js';

const plain = plainTypes(
  (value) => `TO_CHAR(${value})`,
  (value) => `TO_CHAR(${value}, 'YYYY-MM-DD')`,
);

/** A text of more than 4,000 bytes is an error, so a column that could come close takes no token. */
const LONG_TEXT = /\((\d{5,}|[1-9]\d{3})\b/;

/** Oracle. */
export const masking: Masking = {
  ...plain,
  shown: shownByRegex({
    classes: POSIX_CLASSES,
    matches: (text, pattern) => `REGEXP_INSTR(${text}, '${pattern}') > 0`,
    erase: (text, pattern) => `REGEXP_REPLACE(${text}, '${pattern}')`,
    left: (text, length) => `SUBSTR(${text}, 1, ${length})`,
    right: (text, length) => `SUBSTR(${text}, -LEAST(LENGTH(${text}), ${length}))`,
    concat: STANDARD_MASKING.concat,
  }),
  exact: (value, storage) => (LONG_TEXT.test(storage.type) ? undefined : plain.exact(value, storage)),
  normalForm: (value, storage) =>
    isKind(storage, 'text') && !storage.collation
      ? `RAWTOHEX(STANDARD_HASH(TO_CHAR(${value}), 'SHA256'))`
      : plain.normalForm(value, storage),
  hash: (text) => `SUBSTR(LOWER(RAWTOHEX(STANDARD_HASH(${text}, 'SHA256'))), 1, 32)`,
  date: (text) => `TO_DATE(${text}, 'YYYY-MM-DD')`,
};
