-- Model-written queries that must pass.

-- case: ordered aggregate with a filter
SELECT customer_id, string_agg(DISTINCT status, ', ' ORDER BY status) FILTER (WHERE total > 0) AS statuses FROM orders
GROUP BY customer_id

-- case: several percentiles and the mode
SELECT percentile_cont(ARRAY[0.25, 0.5, 0.75]) WITHIN GROUP (ORDER BY total), mode() WITHIN GROUP (ORDER BY status)
FROM orders

-- case: hypothetical rank
SELECT region, rank(100) WITHIN GROUP (ORDER BY total DESC) FROM orders GROUP BY region

-- case: latest orders by lateral join
SELECT c.name, o.* FROM customers c
LEFT JOIN LATERAL (SELECT id, total FROM orders WHERE customer_id = c.id ORDER BY created_at DESC LIMIT 3) o ON true

-- case: array elements with ordinality
SELECT c.id, e.item ->> 'sku' AS sku, e.n FROM customers c
CROSS JOIN LATERAL jsonb_array_elements(c.meta -> 'items') WITH ORDINALITY AS e(item, n)

-- case: function alias as a value
SELECT item ->> 'sku', tag FROM customers, jsonb_array_elements(meta -> 'items') AS item, unnest(tags) AS tag

-- case: keys and values of an object
SELECT key, count(DISTINCT value) FROM customers, jsonb_each_text(meta) GROUP BY key

-- case: records from JSON
SELECT c.id, x.sku, x.qty FROM customers c, jsonb_to_recordset(c.meta -> 'items') AS x(sku text, qty int)

-- case: JSON path operators
SELECT meta #>> '{address,city}', jsonb_path_query_first(meta, '$.items[*] ? (@.qty > 1)') FROM customers
WHERE meta @? '$.items[*]' AND meta ?| ARRAY['plan', 'tier']

-- case: nested JSON document
SELECT jsonb_build_object('name', c.name, 'orders',
  coalesce(jsonb_agg(jsonb_build_object('id', o.id) ORDER BY o.id) FILTER (WHERE o.id IS NOT NULL), '[]'::jsonb))
FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.id

-- case: rows of a subquery as JSON
SELECT json_agg(row_to_json(t)) FROM (SELECT region, sum(total) AS revenue FROM orders GROUP BY region) t

-- case: JSON_TABLE
SELECT c.id, j.* FROM customers c,
  JSON_TABLE(c.meta, '$.items[*]' COLUMNS (n FOR ORDINALITY, sku text PATH '$.sku', qty int PATH '$.qty' DEFAULT 1
  ON EMPTY)) AS j

-- case: standard JSON functions
SELECT JSON_OBJECT('id': id, 'seats': JSON_VALUE(meta, '$.seats' RETURNING int)) FROM customers
WHERE JSON_EXISTS(meta, '$.plan') AND note IS NOT JSON

-- case: array slices and overlap
SELECT tags[1:2], cardinality(tags), meta['plan'] FROM customers
WHERE tags && ARRAY['vip', 'beta'] OR 'new' = ANY (tags)

-- case: array from a subquery
SELECT c.id, ARRAY(SELECT o.id FROM orders o WHERE o.customer_id = c.id ORDER BY o.total DESC LIMIT 5) AS top_orders
FROM customers c

-- case: parallel unnest
SELECT b.label, count(o.id) FROM unnest(ARRAY['low', 'high'], ARRAY[0, 100], ARRAY[100, 1000]) AS b(label, lo, hi)
LEFT JOIN orders o ON o.total >= b.lo AND o.total < b.hi GROUP BY b.label

-- case: ROWS FROM
SELECT c.id, t.tag, t.n FROM customers c, ROWS FROM (unnest(c.tags), generate_series(1, 3)) AS t(tag, n)

-- case: series in the select list
WITH months AS (SELECT generate_series(date_trunc('month', min(created_at)), max(created_at), '1 month') AS month
  FROM orders) SELECT to_char(month, 'Mon YYYY') FROM months

-- case: text search
SELECT id, ts_rank(to_tsvector('english', note), q) AS score
FROM orders, websearch_to_tsquery('english', 'late delivery') q WHERE to_tsvector('english', note) @@ q
ORDER BY score DESC

-- case: patterns
SELECT (regexp_match(email, '@(.+)$'))[1], substring(name FROM '[0-9]+') FROM customers
WHERE email ~* '\.com$' AND name NOT SIMILAR TO '%(test|demo)%' AND name ILIKE ANY (ARRAY['a%', 'b%'])

-- case: keyword string syntax
SELECT trim(BOTH ' ' FROM name), position('@' IN email), overlay(email PLACING '***' FROM 2 FOR 3), normalize(name, NFC)
FROM customers WHERE name LIKE '%!_%' ESCAPE '!'

-- case: escape and dollar strings
SELECT replace(note, E'\n', ' ') || $$ isn't late$$ AS "Note Text" FROM orders ORDER BY note COLLATE "C"

-- case: ranges and overlap
SELECT id FROM orders WHERE tstzrange(created_at, shipped_at, '[)') @> TIMESTAMPTZ '2024-06-01 00:00+00'
  OR (created_at, shipped_at) OVERLAPS (DATE '2024-01-01', DATE '2024-02-01')

-- case: named arguments
SELECT date_bin('15 minutes', created_at, TIMESTAMPTZ '2000-01-01'), avg(age(shipped_at, created_at)) FROM orders
WHERE created_at > now() - make_interval(days => 7) GROUP BY 1

-- case: recursion with search and cycle
WITH RECURSIVE t(id, parent_id) AS (SELECT id, parent_id FROM customers WHERE parent_id IS NULL UNION ALL
  SELECT c.id, c.parent_id FROM customers c JOIN t
  ON c.parent_id = t.id) SEARCH DEPTH FIRST BY id SET ord CYCLE id SET looped USING path SELECT id FROM t
WHERE NOT looped ORDER BY ord

-- case: materialized CTEs
WITH paid AS MATERIALIZED (SELECT * FROM orders WHERE status = 'paid'),
  big AS NOT MATERIALIZED (SELECT * FROM paid WHERE total > 100) TABLE big

-- case: chained windows and frames
SELECT id, avg(total) OVER (w GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW),
  nth_value(total, 2) OVER w FROM orders WINDOW p AS (PARTITION BY region), w AS (p ORDER BY created_at)

-- case: cube with distinct sets
SELECT region, status, grouping(region, status) AS level, sum(total) FROM orders
GROUP BY DISTINCT CUBE (region, status), ROLLUP (region)

-- case: keyset page
SELECT id FROM orders WHERE (created_at, id) < ('2024-06-01'::timestamptz, 500)
ORDER BY created_at DESC, id DESC FETCH FIRST 20 ROWS WITH TIES

-- case: sample
SELECT avg(total)::double precision FROM ONLY orders TABLESAMPLE BERNOULLI (5) REPEATABLE (42)

-- case: unpivot by values
SELECT o.id, v.event, v.at FROM orders o
CROSS JOIN LATERAL (VALUES ('created', o.created_at), ('shipped', o.shipped_at)) AS v(event, at) WHERE v.at NOTNULL

-- case: set operations with duplicates
(SELECT region FROM customers EXCEPT ALL SELECT region FROM orders) INTERSECT SELECT region FROM orders
WHERE total BETWEEN SYMMETRIC 100 AND 10 ORDER BY 1 LIMIT ALL

-- case: grouping by the primary key
SELECT c.*, count(o.*) AS orders FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.id
HAVING bool_or(o.status = 'paid') IS NOT FALSE

-- case: aliased join
SELECT j.order_id, j.sku FROM (order_items JOIN (SELECT id AS order_id, status FROM orders) o USING (order_id)) AS j
WHERE j.status IS DISTINCT FROM 'void'

-- case: histogram
SELECT width_bucket(total, 0, 1000, 10) AS bucket, repeat('#', (count(*) / 10)::int) AS bar FROM orders GROUP BY bucket
ORDER BY bucket USING <

-- case: regression
SELECT sku, corr(price, quantity), regr_slope(quantity, price), |/ var_samp(price)::float8 FROM order_items GROUP BY sku
HAVING count(*) >= ALL (SELECT 2 UNION SELECT 5)

-- case: gaps and islands
SELECT customer_id, min(day), max(day)
FROM (SELECT customer_id, day, day - (row_number() OVER (PARTITION BY customer_id ORDER BY day))::int AS island
  FROM (SELECT DISTINCT customer_id, created_at::date AS day FROM orders) d) s GROUP BY customer_id, island

-- case: cohort retention
WITH firsts AS (SELECT DISTINCT ON (customer_id) customer_id, date_trunc('month', created_at) AS cohort FROM orders
  ORDER BY customer_id, created_at)
SELECT cohort, extract(month FROM age(o.created_at, cohort)) AS n, count(DISTINCT customer_id)
FROM firsts JOIN orders o USING (customer_id) GROUP BY 1, 2

-- case: XML construction
SELECT xmlelement(NAME orders,
  xmlagg(xmlelement(NAME item, xmlattributes(id AS ref), xmlforest(status, total)) ORDER BY id)) FROM orders

-- case: long type names
SELECT CAST(created_at AS timestamp(0) without time zone), status::character varying(10), '{1,2}'::int[],
  INTERVAL '1 2:03' DAY TO MINUTE, total::money FROM orders

-- case: network addresses
SELECT network(set_masklen((meta ->> 'ip')::inet, 24)), count(*) FROM customers
WHERE (meta ->> 'ip')::inet << '10.0.0.0/8' GROUP BY 1

-- case: qualified built-ins
SELECT pg_catalog.lower(name), concat_ws(' ', VARIADIC tags), format('%s <%s>', name, email) FROM customers
WHERE id OPERATOR(pg_catalog.>) 10

-- case: word counts
SELECT word, count(*) FROM orders, regexp_split_to_table(lower(note), '\s+') AS word GROUP BY word
ORDER BY count DESC LIMIT 20

-- case: field of a function result
SELECT id, (jsonb_each(meta)).key FROM customers

-- case: comments and a semicolon
SELECT region, /* gross /* before tax */ */ sum(total) AS "select" -- isn't net
FROM orders GROUP BY region;

-- cases: the type of a value, and types by their standard names
SELECT pg_typeof(total), count(*) FROM orders WHERE pg_typeof(id)::text = 'integer' GROUP BY 1
SELECT id::bigint, total::double precision, total::float(3), note::national character varying(3), 1::dec FROM orders

-- cases: the functions behind types and operators
SELECT abs(hashtext(email)) % 10 AS bucket, hashint4extended(id, 0) FROM customers
SELECT int4send(id), int4mul(id, 2), range_adjacent(int4range(1, id), int4range(5, 9)) FROM orders
SELECT '0/16B3748'::pg_lsn - '0/0'::pg_lsn, '(0,1)'::tid, 7::oid
