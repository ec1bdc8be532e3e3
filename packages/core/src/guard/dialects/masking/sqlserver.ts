import { isKind, type Masking, type PartialMask, REDACTED } from './masking.js';
import { plainTypes } from './warehouse.js';

const asText = (value: string): string => `CONVERT(nvarchar(max), ${value})`;
const plain = plainTypes(asText, (value) => `CONVERT(nvarchar(10), ${value}, 23)`);

/** Under a binary collation a range in a pattern goes by code point, and under `_SC` a pair of surrogates is one. */
const byCodePoint = (text: string): string => `${text} COLLATE Latin1_General_100_BIN2`;
const byCharacter = (text: string): string => `${text} COLLATE Latin1_General_100_CS_AS_SC`;

/** The reference allows no COLLATE on a text that draws on another COLLATE. Bytes have none, and lose nothing. */
const uncollated = (text: string): string => `CONVERT(nvarchar(max), CONVERT(varbinary(max), ${text}))`;

const SPACES = 'NCHAR(9) + NCHAR(10) + NCHAR(13) + NCHAR(32) + NCHAR(160)';
const NOT_IN_DOMAIN = '[^-.0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02c1\u0388-\u167f\u1e00-\u1ffc\u3041-\ud7a3]';
const DAY = '[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]';

const trimmed = (text: string): string => `TRIM(${SPACES} FROM ${text})`;

/** T-SQL has no regular expressions, so each mask's shape is a list of patterns. */
const PARTS: Record<PartialMask, (text: string) => readonly [test: string, shown: string]> = {
  email(text) {
    const address = trimmed(byCodePoint(text));
    const at = `CHARINDEX(N'@', ${address})`;
    const faults = [`N'%[' + ${SPACES} + N']%'`, `N'%@%${NOT_IN_DOMAIN}%'`, "N'%@.%'", "N'%@%..%'", "N'%.'", "N'%._'"];
    const tests = [`${address} LIKE N'%@%.%'`, ...faults.map((fault) => `${address} NOT LIKE ${fault}`)];
    return [
      `${at} BETWEEN 2 AND 65 AND ${tests.join(' AND ')}`,
      `N'***' + ${uncollated(`SUBSTRING(${address}, ${at}, 600)`)}`,
    ];
  },
  last4: (text) => [
    `LEN(${trimmed(byCharacter(text))}) >= 8`,
    `N'****' + ${uncollated(`RIGHT(${trimmed(byCharacter(text))}, 4)`)}`,
  ],
  year: (text) => [
    `${byCodePoint(text)} LIKE N'${DAY}' OR ${byCodePoint(text)} LIKE N'${DAY}[ T][0-9][0-9]:[0-9][0-9]%'`,
    `LEFT(${text}, 4)`,
  ],
};

/** SQL Server (2017 and later). */
export const masking: Masking = {
  ...plain,
  shown(mask, text) {
    const [test, shown] = PARTS[mask](text);
    return `CASE WHEN ${test} THEN ${shown} ELSE N'${REDACTED}' END`;
  },
  normalForm(value, storage) {
    if (!isKind(storage, 'text', 'padded')) return isKind(storage, 'integer', 'uuid') ? asText(value) : undefined;
    // Trailing spaces never count. No function drops accents, so a collation that ignores them has no normal form.
    const text = `RTRIM(${asText(value)})`;
    if (/_CI_AS/i.test(storage.collation ?? '')) return `LOWER(${text})`;
    return /_(CS_AS|BIN)/i.test(storage.collation ?? '') ? text : undefined;
  },
  collate: (text, _value, { collation = '' }) =>
    `(${text}) COLLATE ${/^\w+$/.test(collation) ? collation : 'DATABASE_DEFAULT'}`,
  hash: (text) => `LEFT(LOWER(CONVERT(nvarchar(64), HASHBYTES('SHA2_256', ${text}), 2)), 32)`,
  bytes: (text) => `DATALENGTH(${text}) / 2`,
  concat: (...texts) => `CONCAT(${texts.join(', ')})`,
  cut: (text, length) => `LEFT(${text}, LEN(${text}) - ${length})`,
};
