-- Hidden and masked columns. The engine computes most masks, so the rest of the query never has the true value.

-- case: a star has no hidden column
-- dialects: postgres mysql sqlserver oracle
-- hidden: customers.pin
SELECT * FROM customers
-- becomes on postgres
SELECT * FROM (
  SELECT moat__t0."id", moat__t0."org", moat__t0."name", moat__t0."email", moat__t0."card", moat__t0."born"
  FROM "s"."customers" moat__t0
) "customers"
-- becomes on mysql
SELECT * FROM (
  SELECT moat__t0.`id`, moat__t0.`org`, moat__t0.`name`, moat__t0.`email`, moat__t0.`card`, moat__t0.`born`
  FROM `s`.`customers` moat__t0
) `customers`
-- becomes on sqlserver
SELECT * FROM (
  SELECT moat__t0.[id], moat__t0.[org], moat__t0.[name], moat__t0.[email], moat__t0.[card], moat__t0.[born]
  FROM [s].[customers] moat__t0
) [customers]
-- becomes on oracle
SELECT * FROM (
  SELECT moat__t0."ID", moat__t0."ORG", moat__t0."NAME", moat__t0."EMAIL", moat__t0."CARD", moat__t0."BORN"
  FROM "S"."CUSTOMERS" moat__t0
) "CUSTOMERS"

-- case: a hidden column does not exist
-- hidden: customers.pin
SELECT pin FROM customers
-- becomes
-- refused: column_scope

-- case: the redact mask shows only whether there is a value
-- dialects: postgres mysql sqlite
-- mask: customers.pin: redact
SELECT pin FROM customers
-- becomes on postgres
SELECT pin FROM (
  SELECT CAST(CASE WHEN pg_catalog.num_nulls(moat__t0."pin") OPERATOR(pg_catalog.=) 1 THEN NULL
  ELSE '[redacted]' END AS text) AS "pin" FROM "s"."customers" moat__t0
) "customers"
-- becomes on mysql
SELECT pin FROM (
  SELECT CASE WHEN moat__t0.`pin` IS NULL THEN NULL ELSE '[redacted]' END AS `pin`
  FROM `s`.`customers` moat__t0
) `customers`
-- becomes on sqlite
SELECT pin FROM (
  SELECT CASE WHEN moat__t0."pin" IS NULL THEN NULL ELSE '[redacted]' END AS "pin"
  FROM "s"."customers" moat__t0
) "customers"

-- case: the email mask keeps the domain
-- dialects: postgres mysql sqlite
-- mask: customers.email: email
SELECT email FROM customers
-- becomes on postgres
SELECT email FROM (
  SELECT CAST(CASE WHEN pg_catalog.num_nulls(moat__t0."email") OPERATOR(pg_catalog.=) 1 THEN NULL
  ELSE CASE WHEN pg_catalog.int4le(pg_catalog.octet_length(pg_catalog.concat(moat__t0."email")), 69)
  AND pg_catalog.textregexeq(pg_catalog.concat(moat__t0."email"), '^[!-?A-~]+@(?:[0-9A-Za-z-]+[.])+[0-9A-Za-z-][0-9A-Za-z-]+$') THEN ('***@' OPERATOR(pg_catalog.||) pg_catalog.split_part(pg_catalog.concat(moat__t0."email"), '@', 2))
  WHEN pg_catalog.textregexeq(pg_catalog.left(pg_catalog.concat(moat__t0."email"), 700), '^[\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]*[^\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff@]{1,64}@([0-9A-Za-z\u00aa\u00b5\u00ba\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02c1\u0370-\u167f\u1681-\u1fff\u2c00-\u2dff\u3005-\u3007\u3041-\ud7ff\uf900-\ufdff\ufe70-\ufefc\uff10-\uffdc\U00020000-\U0003ffff-]+[.])+[0-9A-Za-z\u00aa\u00b5\u00ba\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02c1\u0370-\u167f\u1681-\u1fff\u2c00-\u2dff\u3005-\u3007\u3041-\ud7ff\uf900-\ufdff\ufe70-\ufefc\uff10-\uffdc\U00020000-\U0003ffff-][0-9A-Za-z\u00aa\u00b5\u00ba\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02c1\u0370-\u167f\u1681-\u1fff\u2c00-\u2dff\u3005-\u3007\u3041-\ud7ff\uf900-\ufdff\ufe70-\ufefc\uff10-\uffdc\U00020000-\U0003ffff-]+[\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]*$') THEN ('***@' OPERATOR(pg_catalog.||) pg_catalog.regexp_replace(pg_catalog.left(pg_catalog.concat(moat__t0."email"), 700), '[^@]*@|[\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]', '', 'g'))
  ELSE '[redacted]' END END AS text) AS "email" FROM "s"."customers" moat__t0
) "customers"
-- becomes on mysql
SELECT email FROM (
  SELECT CASE WHEN moat__t0.`email` IS NULL THEN NULL ELSE CASE WHEN LEFT(CONVERT(CONVERT(moat__t0.`email` USING utf8mb4) USING utf8mb4), 700) COLLATE utf8mb4_bin REGEXP '^[\\s\\p{Z}\\x{0b}\\x{feff}]*[^\\s\\p{Z}\\x{0b}\\x{feff}@]{1,64}@([\\p{L}\\p{N}-]+[.])+[\\p{L}\\p{N}-][\\p{L}\\p{N}-]+[\\s\\p{Z}\\x{0b}\\x{feff}]*$' THEN CONCAT('***@', REGEXP_REPLACE(LEFT(CONVERT(CONVERT(moat__t0.`email` USING utf8mb4) USING utf8mb4), 700) COLLATE utf8mb4_bin, '[^@]*@|[\\s\\p{Z}\\x{0b}\\x{feff}]', ''))
  ELSE '[redacted]' END END AS `email` FROM `s`.`customers` moat__t0
) `customers`
-- becomes on sqlite
SELECT email FROM (
  SELECT CASE WHEN moat__t0."email" IS NULL THEN NULL ELSE moat__mask('email', moat__t0."email") END AS "email"
  FROM "s"."customers" moat__t0
) "customers"

-- case: the last4 mask keeps the end
-- dialects: postgres mysql sqlite
-- mask: customers.card: last4
SELECT card FROM customers
-- becomes on postgres
SELECT card FROM (
  SELECT CAST(CASE WHEN pg_catalog.num_nulls(moat__t0."card") OPERATOR(pg_catalog.=) 1 THEN NULL
  ELSE CASE WHEN pg_catalog.textregexeq(pg_catalog.right(pg_catalog.concat(moat__t0."card"), 700), '[^\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff].{6,}[^\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]') THEN ('****' OPERATOR(pg_catalog.||) pg_catalog.right(pg_catalog.regexp_replace(pg_catalog.right(pg_catalog.concat(moat__t0."card"), 700), '[\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]+$', '', 'g'), 4))
  ELSE '[redacted]' END END AS text) AS "card" FROM "s"."customers" moat__t0
) "customers"
-- becomes on mysql
SELECT card FROM (
  SELECT CASE WHEN moat__t0.`card` IS NULL THEN NULL ELSE CASE WHEN RIGHT(CONVERT(CONVERT(moat__t0.`card` USING utf8mb4) USING utf8mb4), 700) COLLATE utf8mb4_bin REGEXP '[^\\s\\p{Z}\\x{0b}\\x{feff}][\\s\\S]{6,}[^\\s\\p{Z}\\x{0b}\\x{feff}]' THEN CONCAT('****', RIGHT(CONVERT(REGEXP_REPLACE(RIGHT(CONVERT(CONVERT(moat__t0.`card` USING utf8mb4) USING utf8mb4), 700) COLLATE utf8mb4_bin, '[\\s\\p{Z}\\x{0b}\\x{feff}]+$', '') USING utf8mb4), 4))
  ELSE '[redacted]' END END AS `card` FROM `s`.`customers` moat__t0
) `customers`
-- becomes on sqlite
SELECT card FROM (
  SELECT CASE WHEN moat__t0."card" IS NULL THEN NULL ELSE moat__mask('last4', moat__t0."card") END AS "card"
  FROM "s"."customers" moat__t0
) "customers"

-- case: the year mask keeps the year
-- dialects: postgres mysql sqlite
-- mask: customers.born: year
SELECT born FROM customers
-- becomes on postgres
SELECT born FROM (
  SELECT CAST(CASE WHEN pg_catalog.num_nulls(moat__t0."born") OPERATOR(pg_catalog.=) 1 THEN NULL
  ELSE CASE WHEN pg_catalog.textregexeq(pg_catalog.left(pg_catalog.concat(moat__t0."born"), 16), '^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])($|[ T][0-9]{2}:[0-9]{2})') THEN pg_catalog.left(pg_catalog.concat(moat__t0."born"), 4)
  ELSE '[redacted]' END END AS text) AS "born" FROM "s"."customers" moat__t0
) "customers"
-- becomes on mysql
SELECT born FROM (
  SELECT CASE WHEN moat__t0.`born` IS NULL THEN NULL ELSE CASE WHEN LEFT(CONVERT(CONVERT(moat__t0.`born` USING utf8mb4) USING utf8mb4), 16) COLLATE utf8mb4_bin REGEXP '^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])($|[ T][0-9]{2}:[0-9]{2})' THEN LEFT(CONVERT(CONVERT(moat__t0.`born` USING utf8mb4) USING utf8mb4), 4)
  ELSE '[redacted]' END END AS `born` FROM `s`.`customers` moat__t0
) `customers`
-- becomes on sqlite
SELECT born FROM (
  SELECT CASE WHEN moat__t0."born" IS NULL THEN NULL ELSE moat__mask('year', moat__t0."born") END AS "born"
  FROM "s"."customers" moat__t0
) "customers"

-- case: a value for a pseudonym is only tagged, since the key of pseudonyms never goes to the engine
-- dialects: postgres sqlite
-- mask: customers.name: pseudonym
SELECT name FROM customers
-- becomes on postgres
SELECT name FROM (
  SELECT CAST(CASE WHEN pg_catalog.num_nulls(moat__t0."name") OPERATOR(pg_catalog.=) 1 THEN NULL
  WHEN pg_catalog.int4gt(pg_catalog.octet_length(pg_catalog.concat(moat__t0."name")), 65536) THEN ('<marker>p' OPERATOR(pg_catalog.||) pg_catalog.left(pg_catalog.encode(pg_catalog.sha256(pg_catalog.convert_to(('<key>:0:' OPERATOR(pg_catalog.||) COALESCE(pg_catalog.left(pg_catalog.encode(pg_catalog.sha256(pg_catalog.convert_to(moat__t0."name"::text, pg_catalog.getdatabaseencoding())), 'hex'), 32), pg_catalog.left(pg_catalog.encode(pg_catalog.sha256(pg_catalog.convert_to(pg_catalog.concat(moat__t0."name"), pg_catalog.getdatabaseencoding())), 'hex'), 32))), pg_catalog.getdatabaseencoding())), 'hex'), 32) OPERATOR(pg_catalog.||) 'moat__long:' OPERATOR(pg_catalog.||) COALESCE(pg_catalog.left(pg_catalog.encode(pg_catalog.sha256(pg_catalog.convert_to(moat__t0."name"::text, pg_catalog.getdatabaseencoding())), 'hex'), 32), pg_catalog.left(pg_catalog.encode(pg_catalog.sha256(pg_catalog.convert_to(pg_catalog.concat(moat__t0."name"), pg_catalog.getdatabaseencoding())), 'hex'), 32)))
  ELSE ('<marker>p' OPERATOR(pg_catalog.||) pg_catalog.left(pg_catalog.encode(pg_catalog.sha256(pg_catalog.convert_to(('<key>:0:' OPERATOR(pg_catalog.||) moat__t0."name"::text), pg_catalog.getdatabaseencoding())), 'hex'), 32) OPERATOR(pg_catalog.||) pg_catalog.concat(moat__t0."name")) END AS text) AS "name"
  FROM "s"."customers" moat__t0
) "customers"
-- becomes on sqlite
SELECT name FROM (
  SELECT CASE WHEN moat__t0."name" IS NULL THEN NULL WHEN length(CAST(moat__t0."name" AS BLOB)) > 65536 THEN ('<marker>p' || moat__hash(('<key>:0:' || COALESCE(moat__hash(CASE typeof(moat__t0."name")
  WHEN 'text' THEN 't' || hex(CASE WHEN moat__t0."name" = moat__t0."name" || ' ' THEN rtrim(moat__t0."name", ' ')
  ELSE CASE WHEN moat__t0."name" = lower(moat__t0."name") THEN lower(moat__t0."name")
  ELSE moat__t0."name" END END) ELSE moat__text(moat__t0."name") END), moat__hash(moat__text(moat__t0."name"))))) || 'moat__long:' || COALESCE(moat__hash(CASE typeof(moat__t0."name")
  WHEN 'text' THEN 't' || hex(CASE WHEN moat__t0."name" = moat__t0."name" || ' ' THEN rtrim(moat__t0."name", ' ')
  ELSE CASE WHEN moat__t0."name" = lower(moat__t0."name") THEN lower(moat__t0."name")
  ELSE moat__t0."name" END END) ELSE moat__text(moat__t0."name") END), moat__hash(moat__text(moat__t0."name"))))
  ELSE ('<marker>p' || moat__hash(('<key>:0:' || CASE typeof(moat__t0."name")
  WHEN 'text' THEN 't' || hex(CASE WHEN moat__t0."name" = moat__t0."name" || ' ' THEN rtrim(moat__t0."name", ' ')
  ELSE CASE WHEN moat__t0."name" = lower(moat__t0."name") THEN lower(moat__t0."name")
  ELSE moat__t0."name" END END) ELSE moat__text(moat__t0."name") END)) || moat__text(moat__t0."name")) END AS "name"
  FROM "s"."customers" moat__t0
) "customers"

-- case: a token after the masked text keeps different values in different groups
-- dialects: postgres mysql
-- mask: customers.card: last4
SELECT card, count(*) AS n FROM customers GROUP BY card
-- becomes on postgres
SELECT card, count(*) AS n FROM (
  SELECT CAST(CASE WHEN pg_catalog.num_nulls(moat__t0."card") OPERATOR(pg_catalog.=) 1 THEN NULL
  ELSE (CASE WHEN pg_catalog.textregexeq(pg_catalog.right(pg_catalog.concat(moat__t0."card"), 700), '[^\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff].{6,}[^\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]') THEN ('****' OPERATOR(pg_catalog.||) pg_catalog.right(pg_catalog.regexp_replace(pg_catalog.right(pg_catalog.concat(moat__t0."card"), 700), '[\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]+$', '', 'g'), 4))
  ELSE '[redacted]' END OPERATOR(pg_catalog.||) '<marker>t' OPERATOR(pg_catalog.||) pg_catalog.left(pg_catalog.encode(pg_catalog.sha256(pg_catalog.convert_to(('<key>:0:' OPERATOR(pg_catalog.||) moat__t0."card"::text), pg_catalog.getdatabaseencoding())), 'hex'), 32)) END AS text) AS "card"
  FROM "s"."customers" moat__t0
) "customers" GROUP BY card
-- becomes on mysql
SELECT card, count(*) AS n FROM (
  SELECT CASE WHEN moat__t0.`card` IS NULL THEN NULL ELSE CONCAT(CASE WHEN RIGHT(CONVERT(CONVERT(moat__t0.`card` USING utf8mb4) USING utf8mb4), 700) COLLATE utf8mb4_bin REGEXP '[^\\s\\p{Z}\\x{0b}\\x{feff}][\\s\\S]{6,}[^\\s\\p{Z}\\x{0b}\\x{feff}]' THEN CONCAT('****', RIGHT(CONVERT(REGEXP_REPLACE(RIGHT(CONVERT(CONVERT(moat__t0.`card` USING utf8mb4) USING utf8mb4), 700) COLLATE utf8mb4_bin, '[\\s\\p{Z}\\x{0b}\\x{feff}]+$', '') USING utf8mb4), 4))
  ELSE '[redacted]' END, '<marker>t', LEFT(SHA2(CONCAT('<key>:0:', HEX(WEIGHT_STRING(CASE
  WHEN CONCAT(moat__t0.`card`) = RTRIM(moat__t0.`card`) THEN RTRIM(moat__t0.`card`)
  ELSE CONCAT(moat__t0.`card`) END))), 256), 32)) END AS `card` FROM `s`.`customers` moat__t0
) `customers` GROUP BY card

-- case: a masked column cannot be tested
-- mask: customers.card: last4
SELECT id FROM customers WHERE card = '4111'
-- becomes
-- refused: sensitive_column

-- case: T-SQL takes no COLLATE on a text that has one, so the shown part drops its own
-- dialects: sqlserver
-- mask: customers.card: last4
SELECT card FROM customers
-- becomes
SELECT card FROM (
  SELECT (CASE WHEN moat__t0.[card] IS NULL THEN NULL ELSE CASE WHEN LEN(TRIM(NCHAR(9) + NCHAR(10) + NCHAR(13) + NCHAR(32) + NCHAR(160)
  FROM CONVERT(nvarchar(max), moat__t0.[card]) COLLATE Latin1_General_100_CS_AS_SC)) >= 8 THEN N'****' + CONVERT(nvarchar(max), CONVERT(varbinary(max), RIGHT(TRIM(NCHAR(9) + NCHAR(10) + NCHAR(13) + NCHAR(32) + NCHAR(160)
  FROM CONVERT(nvarchar(max), moat__t0.[card]) COLLATE Latin1_General_100_CS_AS_SC), 4)))
  ELSE N'[redacted]' END END) COLLATE DATABASE_DEFAULT AS [card] FROM [s].[customers] moat__t0
) [customers]
