-- case: a JSON column is rebuilt from its listed keys, and the caller's expression is left alone
-- dialects: mysql mariadb sqlite duckdb trino
-- keys: profiles.props: {"plan": {}, "contact.email": {"mask": "redact"}}
SELECT json_extract(props, '$.plan') AS plan FROM profiles
-- becomes on mysql
SELECT json_extract(props, '$.plan') AS plan FROM (
  SELECT IF(moat__t0.`props` IS NULL OR JSON_TYPE(moat__t0.`props`) = 'NULL', moat__t0.`props`, JSON_MERGE_PRESERVE(IF(JSON_EXTRACT(moat__t0.`props`, '$."plan"') IS NULL, JSON_OBJECT(), JSON_OBJECT('plan', JSON_EXTRACT(moat__t0.`props`, '$."plan"'))), IF(JSON_EXTRACT(moat__t0.`props`, '$."contact"."email"') IS NULL, JSON_OBJECT(), JSON_OBJECT('contact', JSON_OBJECT('email', CAST(CASE
  WHEN JSON_TYPE(JSON_EXTRACT(moat__t0.`props`, '$."contact"."email"')) = 'NULL' THEN 'null'
  WHEN CONVERT(JSON_EXTRACT(moat__t0.`props`, '$."contact"."email"') USING utf8mb4) IS NOT NULL THEN '"[redacted]"' END AS JSON)))))) AS `props`
  FROM `s`.`profiles` moat__t0
) `profiles`
-- becomes on mariadb
SELECT json_extract(props, '$.plan') AS plan FROM (
  SELECT CASE WHEN moat__t0.`props` IS NULL THEN NULL WHEN NOT JSON_VALID(CONVERT(moat__t0.`props` USING utf8mb4)) THEN '{}'
  WHEN JSON_TYPE(CONVERT(moat__t0.`props` USING utf8mb4)) = 'NULL' THEN 'null'
  ELSE CONCAT('{', concat_ws(',', CONCAT('"plan":', CONVERT(JSON_EXTRACT(CONVERT(moat__t0.`props` USING utf8mb4), '$."plan"') USING utf8mb4)), CONCAT('"contact":{', NULLIF(concat_ws(',', CONCAT('"email":', CASE
  WHEN JSON_TYPE(JSON_EXTRACT(CONVERT(moat__t0.`props` USING utf8mb4), '$."contact"."email"')) = 'NULL' THEN 'null'
  WHEN CONVERT(JSON_EXTRACT(CONVERT(moat__t0.`props` USING utf8mb4), '$."contact"."email"') USING utf8mb4) IS NOT NULL THEN '"[redacted]"' END)), ''), '}')), '}') END AS `props`
  FROM `s`.`profiles` moat__t0
) `profiles`
-- becomes on sqlite
SELECT json_extract(props, '$.plan') AS plan FROM (
  SELECT CASE WHEN typeof(moat__t0."props") = 'blob' THEN iif(substr(moat__t0."props", 1, 1) = x'7b'
  AND NOT json_valid(moat__t0."props", 8), CAST(CASE WHEN moat__t0."props" IS NULL THEN NULL
  WHEN NOT json_valid(moat__t0."props", 10) THEN '{}' WHEN json_type(moat__t0."props", '$') = 'null' THEN 'null'
  ELSE ('{' || concat_ws(',', ('"plan":' || (moat__t0."props" -> '$."plan"')), ('"contact":{' || NULLIF(concat_ws(',', ('"email":' || CASE
  WHEN json_type(moat__t0."props", '$."contact"."email"') = 'null' THEN 'null'
  WHEN (moat__t0."props" -> '$."contact"."email"') IS NOT NULL THEN '"[redacted]"' END)), '') || '}')) || '}') END AS BLOB), jsonb(CASE
  WHEN moat__t0."props" IS NULL THEN NULL WHEN NOT json_valid(moat__t0."props", 10) THEN '{}'
  WHEN json_type(moat__t0."props", '$') = 'null' THEN 'null' ELSE ('{' || concat_ws(',', ('"plan":' || (moat__t0."props" -> '$."plan"')), ('"contact":{' || NULLIF(concat_ws(',', ('"email":' || CASE
  WHEN json_type(moat__t0."props", '$."contact"."email"') = 'null' THEN 'null'
  WHEN (moat__t0."props" -> '$."contact"."email"') IS NOT NULL THEN '"[redacted]"' END)), '') || '}')) || '}') END))
  ELSE CASE WHEN moat__t0."props" IS NULL THEN NULL WHEN NOT json_valid(moat__t0."props", 10) THEN '{}'
  WHEN json_type(moat__t0."props", '$') = 'null' THEN 'null' ELSE ('{' || concat_ws(',', ('"plan":' || (moat__t0."props" -> '$."plan"')), ('"contact":{' || NULLIF(concat_ws(',', ('"email":' || CASE
  WHEN json_type(moat__t0."props", '$."contact"."email"') = 'null' THEN 'null'
  WHEN (moat__t0."props" -> '$."contact"."email"') IS NOT NULL THEN '"[redacted]"' END)), '') || '}')) || '}') END END AS "props"
  FROM "s"."profiles" moat__t0
) "profiles"
-- becomes on duckdb
SELECT json_extract(props, '$.plan') AS plan FROM (
  SELECT CAST(CASE WHEN moat__t0."props" IS NULL THEN NULL WHEN NOT system.main.json_valid(CAST(moat__t0."props" AS VARCHAR)) THEN '{}'
  WHEN system.main.json_type(CAST(moat__t0."props" AS VARCHAR), '$') = 'NULL' THEN 'null'
  ELSE ('{' || system.main.concat_ws(',', ('"plan":' || CASE WHEN system.main.regexp_matches(CAST(system.main.json_extract(CAST(moat__t0."props" AS VARCHAR), '/plan') AS VARCHAR), '(^|[:,\[])-?[0-9]+[.eE]') THEN system.main.regexp_replace(CAST(system.main.json_extract(system.main.regexp_replace(('[' || CAST(moat__t0."props" AS VARCHAR) || ',0]'), '((?:"[^"\\]*(?:\\.[^"\\]*)*"|[^"0-9-]|-[A-Za-z])*)(-?[0-9][0-9.eE+-]*)', '\1"moat__number:\2"', 'g'), '/0/plan') AS VARCHAR), '"moat__number:(-?(?:0|[1-9][0-9]*)(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?)"', '\1', 'g')
  ELSE CAST(system.main.json_extract(CAST(moat__t0."props" AS VARCHAR), '/plan') AS VARCHAR) END), ('"contact":{' || NULLIF(system.main.concat_ws(',', ('"email":' || CASE
  WHEN system.main.json_type(CAST(moat__t0."props" AS VARCHAR), '/contact/email') = 'NULL' THEN 'null'
  WHEN CASE WHEN system.main.regexp_matches(CAST(system.main.json_extract(CAST(moat__t0."props" AS VARCHAR), '/contact/email') AS VARCHAR), '(^|[:,\[])-?[0-9]+[.eE]') THEN system.main.regexp_replace(CAST(system.main.json_extract(system.main.regexp_replace(('[' || CAST(moat__t0."props" AS VARCHAR) || ',0]'), '((?:"[^"\\]*(?:\\.[^"\\]*)*"|[^"0-9-]|-[A-Za-z])*)(-?[0-9][0-9.eE+-]*)', '\1"moat__number:\2"', 'g'), '/0/contact/email') AS VARCHAR), '"moat__number:(-?(?:0|[1-9][0-9]*)(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?)"', '\1', 'g')
  ELSE CAST(system.main.json_extract(CAST(moat__t0."props" AS VARCHAR), '/contact/email') AS VARCHAR) END IS NOT NULL THEN '"[redacted]"' END)), '') || '}')) || '}') END AS JSON) AS "props"
  FROM "s"."profiles" moat__t0
) "profiles"
-- becomes on trino
SELECT json_extract(props, '$.plan') AS plan FROM (
  SELECT json_parse(CASE WHEN moat__t0."props" IS NULL THEN NULL WHEN regexp_like(json_format(moat__t0."props"), '\A\s*null') THEN 'null'
  ELSE ('{' || concat_ws(',', ('"plan":' || CASE WHEN regexp_like(json_format(json_extract(json_format(moat__t0."props"), '$["plan"]')), '(^|[:,\[])-?[0-9]+[.eE]') THEN regexp_replace(json_format(json_extract(regexp_replace(('[' || json_format(moat__t0."props") || ',0]'), '((?:"[^"\\]*(?:\\.[^"\\]*)*"|[^"0-9-]|-[A-Za-z])*)(-?[0-9][0-9.eE+-]*)', '$1"moat__number:$2"'), '$["0"]["plan"]')), '"moat__number:(-?(?:0|[1-9][0-9]*)(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?)"', '$1')
  ELSE json_format(json_extract(json_format(moat__t0."props"), '$["plan"]')) END), ('"contact":{' || NULLIF(concat_ws(',', ('"email":' || CASE
  WHEN regexp_like(json_format(json_extract(json_format(moat__t0."props"), '$["contact"]["email"]')), '^null') THEN 'null'
  WHEN CASE WHEN regexp_like(json_format(json_extract(json_format(moat__t0."props"), '$["contact"]["email"]')), '(^|[:,\[])-?[0-9]+[.eE]') THEN regexp_replace(json_format(json_extract(regexp_replace(('[' || json_format(moat__t0."props") || ',0]'), '((?:"[^"\\]*(?:\\.[^"\\]*)*"|[^"0-9-]|-[A-Za-z])*)(-?[0-9][0-9.eE+-]*)', '$1"moat__number:$2"'), '$["0"]["contact"]["email"]')), '"moat__number:(-?(?:0|[1-9][0-9]*)(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?)"', '$1')
  ELSE json_format(json_extract(json_format(moat__t0."props"), '$["contact"]["email"]')) END IS NOT NULL THEN '"[redacted]"' END)), '') || '}')) || '}') END) AS "props"
  FROM "s"."profiles" moat__t0
) "profiles"

-- case: an object appears only around a listed value
-- dialects: postgres
-- keys: profiles.packed: {"plan": {}, "contact.born": {"mask": "year"}}
SELECT id FROM profiles WHERE packed ? 'contact'
-- becomes
SELECT id FROM (
  SELECT moat__t0."id", CAST(CASE WHEN moat__t0."packed" IS NULL THEN NULL
  WHEN pg_catalog.jsonb_typeof(moat__t0."packed") OPERATOR(pg_catalog.=) 'null' THEN 'null'
  ELSE ('{' OPERATOR(pg_catalog.||) pg_catalog.concat_ws(',', ('"plan":' OPERATOR(pg_catalog.||) CAST(pg_catalog.jsonb_object_field(moat__t0."packed", 'plan') AS text)), ('"contact":{' OPERATOR(pg_catalog.||) NULLIF(pg_catalog.concat_ws(',', ('"born":' OPERATOR(pg_catalog.||) CASE
  WHEN pg_catalog.jsonb_typeof(pg_catalog.jsonb_object_field(pg_catalog.jsonb_object_field(moat__t0."packed", 'contact'), 'born')) OPERATOR(pg_catalog.=) 'null' THEN 'null'
  WHEN pg_catalog.textregexeq(CAST(pg_catalog.jsonb_object_field(pg_catalog.jsonb_object_field(moat__t0."packed", 'contact'), 'born') AS text), '^("|-?[0-9]+$)') THEN CAST(pg_catalog.to_json(CASE
  WHEN pg_catalog.textregexeq(pg_catalog.left(pg_catalog.jsonb_object_field_text(pg_catalog.jsonb_object_field(moat__t0."packed", 'contact'), 'born'), 16), '^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])($|[ T][0-9]{2}:[0-9]{2})') THEN pg_catalog.left(pg_catalog.jsonb_object_field_text(pg_catalog.jsonb_object_field(moat__t0."packed", 'contact'), 'born'), 4)
  ELSE '[redacted]' END) AS text) WHEN CAST(pg_catalog.jsonb_object_field(pg_catalog.jsonb_object_field(moat__t0."packed", 'contact'), 'born') AS text) IS NOT NULL THEN '"[redacted]"' END)), '') OPERATOR(pg_catalog.||) '}')) OPERATOR(pg_catalog.||) '}') END AS pg_catalog.jsonb) AS "packed"
  FROM "s"."profiles" moat__t0
) "profiles" WHERE packed ? 'contact' ORDER BY "profiles"."id"

-- case: escapes that would make a lookup fail are defused, and then restored
-- dialects: postgres
-- keys: profiles.props: {"plan": {}}
SELECT props FROM profiles
-- becomes
SELECT props FROM (
  SELECT CAST(CASE WHEN pg_catalog.int4gt(pg_catalog.strpos(CAST(moat__t0."props" AS text), '\u'), 0) THEN pg_catalog.replace(CASE
  WHEN moat__t0."props" IS NULL THEN NULL WHEN pg_catalog.json_typeof(CAST(pg_catalog.regexp_replace(CAST(moat__t0."props" AS text), CASE
  WHEN pg_catalog.getdatabaseencoding() OPERATOR(pg_catalog.=) 'UTF8' THEN '\\u(?=000[01]|[dD][89abAB]..(?!\\u[dD][c-fC-F]..))|(?<!(?:^|[^\\])(?:\\\\)*\\u[dD][89abAB]..)\\u(?=[dD][c-fC-F]..)'
  ELSE '\\u(?=000[01]|(?!00[0-7]))' END, '\\u0001u', 'g') AS pg_catalog.json)) OPERATOR(pg_catalog.=) 'null' THEN 'null'
  ELSE ('{' OPERATOR(pg_catalog.||) pg_catalog.concat_ws(',', ('"plan":' OPERATOR(pg_catalog.||) CAST(pg_catalog.json_object_field(CAST(pg_catalog.regexp_replace(CAST(moat__t0."props" AS text), CASE
  WHEN pg_catalog.getdatabaseencoding() OPERATOR(pg_catalog.=) 'UTF8' THEN '\\u(?=000[01]|[dD][89abAB]..(?!\\u[dD][c-fC-F]..))|(?<!(?:^|[^\\])(?:\\\\)*\\u[dD][89abAB]..)\\u(?=[dD][c-fC-F]..)'
  ELSE '\\u(?=000[01]|(?!00[0-7]))' END, '\\u0001u', 'g') AS pg_catalog.json), 'plan') AS text))) OPERATOR(pg_catalog.||) '}') END, '\u0001u', '\u')
  ELSE CASE WHEN moat__t0."props" IS NULL THEN NULL WHEN pg_catalog.json_typeof(moat__t0."props") OPERATOR(pg_catalog.=) 'null' THEN 'null'
  ELSE ('{' OPERATOR(pg_catalog.||) pg_catalog.concat_ws(',', ('"plan":' OPERATOR(pg_catalog.||) CAST(pg_catalog.json_object_field(moat__t0."props", 'plan') AS text))) OPERATOR(pg_catalog.||) '}') END END AS pg_catalog.json) AS "props"
  FROM "s"."profiles" moat__t0
) "profiles"

-- case: a query that does not read the column does not rebuild it
-- dialects: mysql
-- keys: profiles.props: {"plan": {}}
SELECT count(*) FROM profiles
-- becomes
SELECT count(*) FROM (
  SELECT 1 AS moat__t0_row FROM `s`.`profiles` moat__t0
) `profiles`
