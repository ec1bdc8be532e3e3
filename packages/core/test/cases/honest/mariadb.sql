-- Model-written queries that must pass.

-- case: ordered GROUP_CONCAT
SELECT customer_id, GROUP_CONCAT(DISTINCT status ORDER BY status DESC SEPARATOR ' | ') AS statuses FROM orders
GROUP BY customer_id

-- case: JSON_TABLE with nested paths
SELECT c.id, j.* FROM customers c,
  JSON_TABLE(c.meta, '$.items[*]' COLUMNS (n FOR ORDINALITY, sku VARCHAR(20) PATH '$.sku' NULL ON EMPTY,
  gift INT EXISTS PATH '$.gift', NESTED PATH '$.tags[*]' COLUMNS (tag TEXT PATH '$'))) AS j

-- case: calendar by recursion
WITH RECURSIVE days (d) AS (SELECT DATE '2024-01-01' UNION ALL SELECT d + INTERVAL 1 DAY FROM days
  WHERE d < '2024-01-31') SELECT d, COUNT(o.id) FROM days LEFT JOIN orders o ON DATE(o.created_at) = d GROUP BY d

-- case: compound intervals
SELECT EXTRACT(YEAR_MONTH FROM created_at), DATE_ADD(created_at, INTERVAL '1 12' DAY_HOUR),
  created_at - INTERVAL WEEKDAY(created_at) DAY FROM orders

-- case: full-text search
SELECT id, MATCH (note) AGAINST ('late delivery') AS score FROM orders
WHERE MATCH (note) AGAINST ('+late -refund' IN BOOLEAN MODE)

-- case: alias in HAVING
SELECT customer_id, SUM(total) spent, COUNT(DISTINCT region, status) kinds FROM orders GROUP BY customer_id
HAVING spent > 1000 AND kinds > 1

-- case: quoted strings and aliases
SELECT CONCAT(name, " isn't ", 'O\'Brien') AS 'Full Label', email AS "E-mail" FROM customers WHERE region = "eu"

-- case: collations and introducers
SELECT name FROM customers WHERE BINARY region = 'EU' OR name COLLATE utf8mb4_bin = _utf8mb4'Customer 1'

-- case: operators as words
SELECT id MOD 10, total DIV 100 FROM orders WHERE (status = 'paid' XOR total > 100) AND note NOT RLIKE '^test'

-- case: symbolic logic and bits
SELECT id & 0xFF, id >> 2, b'101', ~id FROM orders WHERE !(total < 0) && status != 'void'

-- case: casts
SELECT CAST(total AS UNSIGNED INTEGER), CONVERT(total, DECIMAL(10, 2)), CAST(id AS CHAR(10) CHARACTER SET utf8mb4),
  CAST(created_at AS DATETIME(3)) FROM orders

-- case: limited GROUP_CONCAT
SELECT customer_id, GROUP_CONCAT(id ORDER BY total DESC SEPARATOR ',' LIMIT 3) FROM orders GROUP BY customer_id

-- case: median window
SELECT DISTINCT region, MEDIAN(total) OVER (PARTITION BY region) FROM orders

-- case: percentile window
SELECT DISTINCT region, PERCENTILE_CONT(0.9) WITHIN GROUP (ORDER BY total) OVER (PARTITION BY region) AS p90 FROM orders

-- case: fetch with ties
SELECT id, total FROM orders ORDER BY total DESC OFFSET 5 ROWS FETCH NEXT 10 ROWS WITH TIES

-- case: values in a CTE
WITH bands (label, lo, hi) AS (VALUES ('low', 0, 100), ('high', 100, 1000)) SELECT label, COUNT(*)
FROM bands JOIN orders ON total >= lo AND total < hi GROUP BY label

-- case: cycle restriction
WITH RECURSIVE t (id, parent_id) AS (SELECT id, parent_id FROM customers WHERE id = 1 UNION ALL SELECT c.id, c.parent_id
  FROM customers c JOIN t ON c.parent_id = t.id) CYCLE id RESTRICT SELECT * FROM t

-- case: JSON paths
SELECT JSON_VALUE(meta, '$.plan'), JSON_QUERY(meta, '$.items'), JSON_DETAILED(meta) FROM customers
WHERE JSON_EXISTS(meta, '$.items[0]')

-- case: ordered JSON aggregate
SELECT order_id, JSON_ARRAYAGG(DISTINCT sku ORDER BY sku LIMIT 5) FROM order_items GROUP BY order_id

-- case: dynamic columns
SELECT COLUMN_GET(COLUMN_CREATE('total', total, 'status', status), 'total' AS DECIMAL(10, 2)) FROM orders

-- case: natural order
SELECT sku, SFORMAT('{} x {}', quantity, sku) FROM order_items ORDER BY NATURAL_SORT_KEY(sku)

-- case: Oracle-style functions
SELECT NVL(note, '-'), NVL2(shipped_at, 'sent', 'open'), TO_CHAR(ADD_MONTHS(created_at, 1), 'YYYY-MM'),
  DECODE_ORACLE(status, 'paid', 1, 0) FROM orders

-- case: set operations with duplicates
(SELECT region FROM customers INTERSECT ALL SELECT region FROM orders) EXCEPT ALL (SELECT region FROM orders
  WHERE status = 'void') ORDER BY region

-- case: rollup with a limit
SELECT COALESCE(region, 'All') AS label, YEAR(created_at) AS yr, SUM(total) FROM orders
GROUP BY region, yr WITH ROLLUP LIMIT 50

-- case: direction in GROUP BY
SELECT status, COUNT(*) FROM orders GROUP BY status DESC

-- case: regular expressions
SELECT REGEXP_REPLACE(name, '(\\w+) (\\d+)', '\\2 \\1'), REGEXP_SUBSTR(email, '(?<=@).+') FROM customers
WHERE name REGEXP BINARY '^C'

-- case: named window
SELECT id, CUME_DIST() OVER w, LAST_VALUE(total) OVER (w ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM orders
WINDOW w AS (PARTITION BY region ORDER BY total)

-- case: range of days
SELECT id, SUM(total) OVER (ORDER BY TO_DAYS(created_at) RANGE 6 PRECEDING) FROM orders

-- case: network addresses
SELECT CAST(JSON_VALUE(meta, '$.ip') AS INET6), INET_NTOA(INET_ATON(JSON_VALUE(meta, '$.ip')) & 0xFFFFFF00)
FROM customers

-- case: spatial synonyms
SELECT AsText(Centroid(GeomFromText('POLYGON((0 0, 0 2, 2 2, 0 0))'))), X(POINT(id, total)) FROM orders

-- case: timestamp arithmetic
SELECT TIMESTAMPADD(SQL_TSI_WEEK, 2, created_at), ADDDATE(created_at, INTERVAL 1 QUARTER),
  PERIOD_DIFF(202406, DATE_FORMAT(created_at, '%Y%m')) FROM orders

-- case: interval first
SELECT id FROM orders WHERE INTERVAL 3 DAY + created_at < IFNULL(shipped_at, CURRENT_TIMESTAMP(6))

-- case: anti-join
SELECT c.* FROM orders o RIGHT OUTER JOIN customers c ON o.customer_id = c.id AND o.status <=> 'paid'
WHERE o.id IS NULL LIMIT 20, 10

-- case: top per group
WITH ranked AS (SELECT i.sku, o.region,
  DENSE_RANK() OVER (PARTITION BY o.region ORDER BY SUM(i.quantity) DESC) AS `rank`
  FROM order_items i JOIN orders o ON o.id = i.order_id GROUP BY 1, 2) SELECT * FROM ranked WHERE `rank` <= 3

-- case: basket pairs
SELECT a.sku, b.sku, COUNT(*) n FROM order_items a JOIN order_items b USING (order_id) WHERE a.sku < b.sku
GROUP BY a.sku, b.sku HAVING n > 1 ORDER BY n DESC

-- case: latest status
SELECT customer_id, SUBSTRING_INDEX(GROUP_CONCAT(status ORDER BY created_at DESC), ',', 1) FROM orders
GROUP BY customer_id

-- case: correlated limit
SELECT name, (SELECT total FROM orders WHERE customer_id = customers.id ORDER BY created_at DESC LIMIT 1) last_total
FROM customers

-- case: no table
SELECT CURDATE() - INTERVAL DAYOFMONTH(CURDATE()) - 1 DAY AS month_start FROM DUAL WHERE EXISTS (SELECT * FROM orders)

-- case: CTE in a derived table
SELECT MAX(n) FROM (WITH per AS (SELECT COUNT(*) n FROM order_items GROUP BY order_id) SELECT n FROM per) x

-- case: XML in a column
SELECT ExtractValue(note, '/gift/message'), CRC32C(note) FROM orders WHERE note LIKE '<%'

-- case: bit aggregates
SELECT customer_id, BIT_COUNT(BIT_OR(1 << MONTH(created_at))) AS active_months FROM orders GROUP BY customer_id

-- case: comments
SELECT status, -- what's open
COUNT(*) # and how many
FROM /* all */ orders GROUP BY status;

-- case: row comparison
SELECT id FROM orders WHERE ROW(region, status) = ('eu', 'paid') OR (customer_id, total) > (10, 50)

-- case: trim and convert
SELECT TRIM(TRAILING '.com' FROM email), CONVERT(name USING latin1), CAST(id AS VARCHAR(10)), MID(name, 2, 3)
FROM customers

-- case: weekday pivot
SELECT HOUR(created_at) AS `hour`, SUM(DAYNAME(created_at) = 'Monday') mon,
  SUM(CASE WEEKDAY(created_at) WHEN 5 THEN 1 WHEN 6 THEN 1 ELSE 0 END) weekend FROM orders GROUP BY `hour`

-- cases: rarer forms
SELECT HEX(WEIGHT_STRING(name AS CHAR(8) LEVEL 1 DESC, 2 REVERSE)), WEIGHT_STRING(name LEVEL 1-3) FROM customers
SELECT INTERVAL(total, 10, (5 * 20)) + 1, created_at + INTERVAL (SELECT LEAST(1, 2)) DAY FROM orders
SELECT total AS $total FROM orders WHERE created_at > {date '2024-01-01'} ORDER BY $total
SELECT OLD_PASSWORD(note), POSITION('1' IN status IN ('paid')) FROM orders
