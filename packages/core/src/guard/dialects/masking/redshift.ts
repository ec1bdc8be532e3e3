import { firstEqual, type Masking, STANDARD_MASKING } from './masking.js';
import { POSIX_CLASSES, shownByRegex } from './regex.js';
import { plainTypes } from './warehouse.js';

const asText = (value: string): string => `CAST(${value} AS VARCHAR(65535))`;
const plain = plainTypes(asText, (value) => `TO_CHAR(${value}, 'YYYY-MM-DD')`);

/** Amazon Redshift. It ignores trailing spaces, and a database may ignore case. */
export const masking: Masking = {
  ...plain,
  shown: shownByRegex({
    classes: POSIX_CLASSES,
    matches: (text, pattern) => `REGEXP_INSTR(${text}, '${pattern}') > 0`,
    erase: (text, pattern) => `REGEXP_REPLACE(${text}, '${pattern}', '')`,
    left: (text, length) => `LEFT(${text}, ${length})`,
    right: (text, length) => `RIGHT(${text}, ${length})`,
    concat: STANDARD_MASKING.concat,
  }),
  normalForm: (value, storage) =>
    storage.kind === 'text' ? `RTRIM(${firstEqual(value, [`LOWER(${value})`])})` : plain.normalForm(value, storage),
  cut: (text, length) => `LEFT(${text}, LEN(${text}) - ${length})`,
  hash: (text) => `LEFT(SHA2(${text}, 256), 32)`,
};
