-- Model-written and model-labelled. Each is a mistake, then a part of the advice that it gets, then the cured query.
-- types of arguments @ postgres
SELECT round(sum(total)::float, 2) FROM invoices --> round(CAST(sum(total)::float AS numeric), 2) ==> SELECT round(CAST(sum(total)::float AS numeric), 2) FROM invoices
SELECT round(avg(tax_rate), 1) FROM invoices --> round(CAST(avg(tax_rate) AS numeric), 1) ==> SELECT round(CAST(avg(tax_rate) AS numeric), 1) FROM invoices
SELECT round(percentile_cont(0.5) WITHIN GROUP (ORDER BY total), 2) FROM invoices --> AS numeric), 2)
WITH r AS (SELECT count(*)::float / 3 AS share FROM invoices) SELECT round(share * 100, 1) FROM r --> round(CAST(share * 100 AS numeric), 1)
SELECT string_agg(id, ',') FROM customers --> CAST(id AS text) ==> SELECT string_agg(CAST(id AS text), ',') FROM customers
SELECT string_agg(name) FROM customers --> needs a separator ==> SELECT string_agg(name, ', ') FROM customers
SELECT max(total, 10) FROM invoices --> greatest(total, 10) ==> SELECT greatest(total, 10) FROM invoices
SELECT date_trunc(issued_on, 'month') FROM invoices --> date_trunc('month', d)
SELECT extract(day FROM due_on - issued_on) FROM invoices --> already a number of days ==> SELECT due_on - issued_on FROM invoices
-- types of arguments @ postgres duckdb trino
SELECT sum(number) FROM invoices --> sum needs a number, and not number (text)
SELECT substr(issued_on, 1, 7) FROM invoices --> CAST(issued_on AS ==> SELECT substr(CAST(issued_on AS varchar), 1, 7) FROM invoices
SELECT length(id) FROM customers --> length needs text, and not id (a number) ==> SELECT length(CAST(id AS varchar)) FROM customers
SELECT date_trunc('month', number) FROM invoices --> CAST(number AS date)
SELECT count(DISTINCT customer_id, status) FROM invoices --> SELECT DISTINCT customer_id, status ==> SELECT count(*) FROM (SELECT DISTINCT customer_id, status FROM invoices) t
-- types of arguments @ postgres trino
SELECT sum(total > 20) FROM invoices --> sum(CASE WHEN total > 20 THEN 1 ELSE 0 END) ==> SELECT sum(CASE WHEN total > 20 THEN 1 ELSE 0 END) FROM invoices
-- operators @ postgres trino
SELECT id FROM customers WHERE zip = 10115 --> = cannot compare zip (text) with 10115 (a number). Write '10115' ==> SELECT id FROM customers WHERE zip = '10115'
SELECT id FROM customers WHERE active = 1 --> Compare active with true or false ==> SELECT id FROM customers WHERE active = true
SELECT 1 FROM invoices i JOIN customers c ON c.zip = i.customer_id --> CAST(i.customer_id AS ==> SELECT 1 FROM invoices i JOIN customers c ON c.zip = CAST(i.customer_id AS varchar)
SELECT id FROM invoices WHERE customer_id --> stands where a condition is needed
-- operators @ postgres duckdb trino
SELECT id FROM invoices WHERE issued_on LIKE '2024-01%' --> LIKE needs text, and not issued_on
SELECT id FROM invoices WHERE issued_on > 2023 --> extract(year FROM issued_on) ==> SELECT id FROM invoices WHERE extract(year FROM issued_on) > 2023
SELECT name + ' ' + country FROM customers --> concat(a, b) ==> SELECT concat(name, ' ', country) FROM customers
SELECT id FROM customers WHERE created_at > now() - 30 --> INTERVAL '7' DAY ==> SELECT id FROM customers WHERE created_at > now() - INTERVAL '30' DAY
SELECT CASE WHEN total > 20 THEN total ELSE 'small' END FROM invoices --> CASE mixes total (a number) with 'small' (text)
SELECT coalesce(due_on, 'never') FROM invoices --> CAST(due_on AS ==> SELECT coalesce(CAST(due_on AS varchar), 'never') FROM invoices
SELECT id FROM invoices WHERE status = 'paid' OR 'open' --> x IN (…, 'open') ==> SELECT id FROM invoices WHERE status IN ('paid', 'open')
-- operators @ trino
SELECT id FROM invoices WHERE issued_on >= '2024-01-01' --> DATE '2024-01-01' ==> SELECT id FROM invoices WHERE issued_on >= DATE '2024-01-01'
SELECT 'No. ' || id FROM invoices --> CAST(id AS varchar) ==> SELECT 'No. ' || CAST(id AS varchar) FROM invoices
SELECT id FROM invoices WHERE customer_id = '1' --> without quotes
-- branches @ postgres trino
SELECT id, name FROM customers UNION ALL SELECT number, id FROM invoices --> Column 1 is a number in one branch and text in another
-- literals @ postgres duckdb
SELECT id FROM invoices WHERE issued_on = '2024-02' --> '2024-02' is not valid for issued_on ==> SELECT id FROM invoices WHERE issued_on >= '2024-02-01' AND issued_on < '2024-03-01'
SELECT id FROM invoices WHERE issued_on BETWEEN '2023-02-01' AND '2023-02-29' --> '2023-02-29' is not valid
SELECT id FROM invoices WHERE id = 'INV-1' --> 'INV-1' is not valid for id (a number) ==> SELECT id FROM invoices WHERE number = 'INV-1'
SELECT id FROM invoices WHERE due_on = '' --> IS NULL ==> SELECT id FROM invoices WHERE due_on IS NULL
SELECT id FROM customers WHERE active = 'active' --> true or false
SELECT id FROM invoices WHERE total > '1,000' --> a plain number
-- literals @ postgres duckdb trino
SELECT date_trunc('monthly', issued_on) FROM invoices --> 'monthly' is no unit
SELECT CAST(number AS integer) FROM invoices --> CAST(number AS integer) fails if any value of number is not a whole number
SELECT CAST(total AS decimal(2, 1)) FROM invoices --> Cast to a wider type
-- literals @ mysql
SELECT id FROM invoices WHERE issued_on >= '2024-13-01' --> '2024-13-01' is not valid
SELECT json_extract('{}', 'plan') --> A JSON path starts with $ ==> SELECT json_extract('{}', '$.plan')
-- division @ postgres trino
SELECT total / seats FROM invoices --> nullif(seats, 0) ==> SELECT total / nullif(seats, 0) FROM invoices
SELECT customer_id, sum(total) / sum(seats) / 100 FROM invoices GROUP BY 1 --> Divide by nullif(sum(seats), 0), which
-- ambiguous names
SELECT id, total FROM invoices i JOIN customers c ON c.id = i.customer_id --> Write i.id or c.id ==> SELECT i.id, total FROM invoices i JOIN customers c ON c.id = i.customer_id
SELECT name FROM invoices JOIN customers ON customers.id = customer_id WHERE status = 'paid' --> Write invoices.status or customers.status
-- ambiguous names @ mysql mariadb
SELECT count(*) FROM (SELECT * FROM invoices i JOIN customers c ON c.id = i.customer_id) t --> two columns called id
SELECT count(*) FROM (SELECT DISTINCT customer_id FROM invoices) --> needs an alias ==> SELECT count(*) FROM (SELECT DISTINCT customer_id FROM invoices) AS t
-- ambiguous names @ postgres mysql mariadb
SELECT 1 FROM plans JOIN plans ON 1 = 1 --> Two tables in FROM are called plans
-- grouping @ postgres mysql duckdb trino
SELECT country, name, count(*) FROM customers GROUP BY country --> Add name to GROUP BY ==> SELECT country, name, count(*) FROM customers GROUP BY country, name
SELECT status, sum(total) FROM invoices --> Add GROUP BY status ==> SELECT status, sum(total) FROM invoices GROUP BY status
SELECT status, count(*) FROM invoices GROUP BY 1 ORDER BY issued_on --> Sort by an aggregate, such as max(issued_on) ==> SELECT status, count(*) FROM invoices GROUP BY 1 ORDER BY max(issued_on)
SELECT * FROM invoices GROUP BY customer_id --> List the columns
-- grouping
SELECT customer_id FROM invoices WHERE count(*) > 1 GROUP BY customer_id --> move the condition to HAVING ==> SELECT customer_id FROM invoices GROUP BY customer_id HAVING count(*) > 1
SELECT id FROM invoices WHERE total > avg(total) --> (SELECT avg(total) FROM …) ==> SELECT id FROM invoices WHERE total > (SELECT avg(total) FROM invoices)
SELECT max(count(*)) FROM invoices GROUP BY customer_id --> nests count(*) ==> SELECT max(n) FROM (SELECT count(*) AS n FROM invoices GROUP BY customer_id) t
SELECT status, count(*) FROM invoices GROUP BY 1, 2 --> GROUP BY cannot hold the aggregate count(*)
SELECT id FROM invoices WHERE row_number() OVER (ORDER BY id) = 1 --> Select it in a subquery ==> SELECT id FROM (SELECT id, row_number() OVER (ORDER BY id) AS n FROM invoices) t WHERE n = 1
SELECT id, rank() OVER (ORDER BY total) AS r FROM invoices WHERE r <= 3 --> in a subquery
SELECT id, row_number() FROM invoices --> add OVER
-- aliases @ postgres mysql mariadb trino
SELECT total * 2 AS twice FROM invoices WHERE twice > 10 --> select it in a subquery first ==> SELECT total * 2 AS twice FROM invoices WHERE total * 2 > 10
-- aliases @ trino
SELECT year(issued_on) AS y, count(*) FROM invoices GROUP BY y --> Repeat year(issued_on) ==> SELECT year(issued_on) AS y, count(*) FROM invoices GROUP BY year(issued_on)
-- rows and columns @ postgres mysql mariadb duckdb trino
SELECT name FROM customers WHERE id = (SELECT customer_id FROM invoices WHERE total > 0) --> Write IN in place of = ==> SELECT name FROM customers WHERE id IN (SELECT customer_id FROM invoices WHERE total > 0)
SELECT name, (SELECT total FROM invoices WHERE customer_id = c.id) FROM customers c --> an aggregate such as max ==> SELECT name, (SELECT max(total) FROM invoices WHERE customer_id = c.id) FROM customers c
-- rows and columns
SELECT name FROM customers WHERE id IN (SELECT customer_id, total FROM invoices) --> must select one column, and selects 2
SELECT id, name FROM customers UNION SELECT id FROM plans --> select 2 and 1 columns
SELECT id, name FROM customers ORDER BY 3 --> no select item at position 3
-- rows and columns @ postgres mysql trino
SELECT DISTINCT status FROM invoices ORDER BY issued_on --> Use GROUP BY in its place, and sort by max(issued_on) ==> SELECT status FROM invoices GROUP BY status ORDER BY max(issued_on)
-- rows and columns @ postgres
SELECT DISTINCT ON (customer_id) id FROM invoices ORDER BY total DESC --> must start with customer_id ==> SELECT DISTINCT ON (customer_id) id FROM invoices ORDER BY customer_id, total DESC
SELECT count(DISTINCT status) OVER (PARTITION BY customer_id) FROM invoices --> DISTINCT and OVER
-- rows and columns @ mysql mariadb
SELECT name FROM customers WHERE id IN (SELECT customer_id FROM invoices ORDER BY total LIMIT 2) --> Wrap it ==> SELECT name FROM customers WHERE id IN (SELECT * FROM (SELECT customer_id FROM invoices ORDER BY total LIMIT 2) AS t)
-- another dialect's functions
SELECT dateadd(day, -7, getdate()) --> There is no dateadd. To shift a date here
SELECT safe_divide(total, seats) FROM invoices --> x / nullif(y, 0) ==> SELECT total / nullif(seats, 0) FROM invoices
-- another dialect's functions @ postgres mysql mariadb sqlite
SELECT id FROM invoices WHERE datediff(day, issued_on, due_on) > 30 --> To count the days between dates here
-- another dialect's functions @ duckdb trino
SELECT id FROM invoices WHERE datediff(day, issued_on, due_on) > 30 --> date_diff('day', d, d2) ==> SELECT id FROM invoices WHERE date_diff('day', issued_on, due_on) > 30
-- another dialect's functions @ postgres sqlite duckdb
SELECT date_format(issued_on, '%Y-%m') FROM invoices --> To format a date here
-- another dialect's functions @ postgres trino
SELECT ifnull(seats, 0) FROM invoices --> coalesce(x, 0) ==> SELECT coalesce(seats, 0) FROM invoices
SELECT group_concat(name) FROM customers --> To join a group's values into one text
SELECT id FROM invoices WHERE issued_on > date('now', '-7 days') --> CURRENT_DATE - INTERVAL '7' DAY ==> SELECT id FROM invoices WHERE issued_on > CURRENT_DATE - INTERVAL '7' DAY
-- another dialect's functions @ postgres sqlite
SELECT year(issued_on) FROM invoices --> To take a part of a date here
-- another dialect's functions @ mysql mariadb sqlite
SELECT date_trunc('month', issued_on) FROM invoices --> To cut a date to its month here
-- another dialect's functions @ mysql mariadb
SELECT string_agg(name, ', ') FROM customers --> group_concat(s SEPARATOR ', ') ==> SELECT group_concat(name SEPARATOR ', ') FROM customers
-- another dialect's functions @ sqlite
SELECT id FROM invoices WHERE due_on < now() --> CURRENT_TIMESTAMP ==> SELECT id FROM invoices WHERE due_on < CURRENT_TIMESTAMP
-- another dialect's syntax
SELECT TOP 5 name FROM customers --> LIMIT 10 ==> SELECT name FROM customers LIMIT 5
SELECT name FROM customers WHERE rownum <= 5 --> There is no ROWNUM here
-- another dialect's syntax @ postgres duckdb trino
SELECT `name` FROM `customers` --> double quotes, not backticks ==> SELECT "name" FROM "customers"
SELECT name FROM customers LIMIT 1, 2 --> OFFSET 20
-- another dialect's syntax @ postgres trino
SELECT id FROM invoices WHERE issued_on > current_date - INTERVAL 30 DAY --> INTERVAL '7
SELECT sum(total) AS 'Revenue' FROM invoices --> An alias goes in double quotes
-- another dialect's syntax @ mysql mariadb trino
SELECT id FROM invoices WHERE issued_on > current_date - INTERVAL '30 days' --> Write an interval as
-- another dialect's syntax @ mysql mariadb sqlite trino
SELECT total::int FROM invoices --> CAST(x AS type)
SELECT id FROM customers WHERE name ILIKE '%ann%' --> lower(s) LIKE ==> SELECT id FROM customers WHERE lower(name) LIKE '%ann%'
SELECT DISTINCT ON (customer_id) id FROM invoices --> row_number() OVER
-- another dialect's syntax @ postgres mysql mariadb sqlite trino
SELECT id FROM invoices QUALIFY row_number() OVER (PARTITION BY customer_id ORDER BY id) = 1 --> There is no QUALIFY here
-- another dialect's syntax @ mysql mariadb
SELECT count(*) FILTER (WHERE status = 'paid') FROM invoices --> sum(CASE WHEN
SELECT id FROM invoices ORDER BY due_on DESC NULLS LAST --> CASE WHEN x IS NULL
SELECT 1 FROM customers c FULL OUTER JOIN invoices i ON i.customer_id = c.id --> UNION ALL
SELECT CAST(id AS text) FROM invoices --> char, signed ==> SELECT CAST(id AS char) FROM invoices
-- another dialect's syntax @ mysql
SELECT id, rank() OVER (ORDER BY total) AS rank FROM invoices --> reserved word
-- another dialect's syntax @ sqlite
SELECT extract(year FROM issued_on) FROM invoices --> strftime('%Y', d) ==> SELECT CAST(strftime('%Y', issued_on) AS integer) FROM invoices
SELECT id FROM invoices WHERE issued_on > current_date - INTERVAL '30 days' --> date(d, '-7 days')
-- double quotes for a string @ postgres sqlite duckdb trino
SELECT id FROM invoices WHERE status = "paid" --> write 'paid' ==> SELECT id FROM invoices WHERE status = 'paid'
-- slips
SELECT id, name, FROM customers WHERE ORDER BY id --> Remove the comma
SELECT status, count(*) FROM invoices GROUP BY status WHERE total > 0 --> Put the clauses in this order
SELECT round(sum(total), 2 FROM invoices --> opens 2 and closes 1
SELECT CASE WHEN total > 20 THEN 'big' ELSE 'small' AS size FROM invoices --> Close each CASE with END
SELECT id FROM customers WHERE name = 'O'Brien' --> Double an apostrophe ==> SELECT id FROM customers WHERE name = 'O''Brien'
WITH a AS (SELECT 1 AS x) b AS (SELECT 2 AS y) SELECT * FROM a, b --> a comma between two CTEs
Here is the query: SELECT 1 --> Send only the query
-- placeholders @ postgres
SELECT id FROM invoices WHERE status = ? --> $1, $2
SELECT id FROM invoices WHERE status = $1 --> the query has 1, and params has 0
-- placeholders @ mysql mariadb sqlite duckdb trino
SELECT id FROM invoices WHERE status = ? --> the query has 1, and params has 0
-- recursion @ postgres mysql mariadb duckdb trino
WITH n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n --> WITH RECURSIVE ==> WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n
-- windows over groups @ postgres mysql duckdb trino
SELECT status, sum(total) / sum(total) OVER () FROM invoices GROUP BY status --> sum(sum(total)) OVER ==> SELECT status, sum(total) / sum(sum(total)) OVER () FROM invoices GROUP BY status
-- a test of rows in HAVING @ postgres mysql mariadb duckdb trino
SELECT status FROM invoices GROUP BY status HAVING total > 10 --> Test it in WHERE ==> SELECT status FROM invoices WHERE total > 10 GROUP BY status
-- a position past a star
SELECT * FROM plans ORDER BY 9 --> Use 1 to 2
-- finer points @ postgres
SELECT string_agg(DISTINCT status, ', ' ORDER BY total) FROM invoices --> and not by total
SELECT id FROM customers WHERE created_at > now() - '30 days' --> Write INTERVAL '30 days' ==> SELECT id FROM customers WHERE created_at > now() - INTERVAL '30 days'
SELECT n FROM customers c, (SELECT count(*) n FROM invoices i WHERE i.customer_id = c.id) x --> LATERAL ==> SELECT n FROM customers c, LATERAL (SELECT count(*) n FROM invoices i WHERE i.customer_id = c.id) x
SELECT extract(year FROM issued_on) year, count(*) FROM invoices GROUP BY 1 --> needs AS ==> SELECT extract(year FROM issued_on) AS year, count(*) FROM invoices GROUP BY 1
SELECT id FROM customers WHERE name LIKE ANY ('A%', 'B%') --> ARRAY[ ==> SELECT id FROM customers WHERE name LIKE ANY (ARRAY['A%', 'B%'])
SELECT seats * 2000000000 * 2 FROM invoices --> CAST(seats AS numeric) ==> SELECT CAST(seats AS numeric) * 2000000000 * 2 FROM invoices
-- finer points @ mysql mariadb
SELECT name FROM customers ORDER BY id OFFSET 1 --> OFFSET needs LIMIT
SELECT timestampdiff('day', issued_on, due_on) FROM invoices --> takes no quotes ==> SELECT timestampdiff(DAY, issued_on, due_on) FROM invoices
-- finer points @ mysql
SELECT group_concat(name ORDER BY name LIMIT 3) FROM customers --> in a subquery first
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY total) FROM invoices --> cume_dist() ==> SELECT min(total) FROM (SELECT total, cume_dist() OVER (ORDER BY total) AS c FROM invoices) t WHERE c >= 0.5
-- finer points @ mariadb
SELECT lag(total, 1, 0) OVER (ORDER BY id) FROM invoices --> coalesce(lag ==> SELECT coalesce(lag(total, 1) OVER (ORDER BY id), 0) FROM invoices
-- finer points @ sqlite
SELECT a FROM (VALUES (1, 2)) AS v (a, b) --> WITH v (a, b) ==> WITH v (a, b) AS (VALUES (1, 2)) SELECT a FROM v
SELECT group_concat(DISTINCT status, '; ') FROM invoices --> takes no separator
-- finer points @ duckdb
SELECT strftime(issued_on, '%Y-Q%q') FROM invoices --> quarter(d)
-- an expression that is not grouped @ postgres mysql duckdb trino
SELECT extract(year FROM issued_on), extract(month FROM issued_on), count(*) FROM invoices GROUP BY 1 --> Add extract(month FROM issued_on) to GROUP BY
-- times and frames @ postgres
SELECT id FROM customers WHERE age(created_at) > 1 --> extract(year FROM age(created_at)) ==> SELECT id FROM customers WHERE extract(year FROM age(created_at)) > 1
SELECT issued_on + INTERVAL seats DAY FROM invoices --> Multiply one ==> SELECT issued_on + seats * INTERVAL '1' DAY FROM invoices
SELECT sum(total) OVER (ORDER BY issued_on RANGE BETWEEN 7 PRECEDING AND CURRENT ROW) FROM invoices --> a RANGE takes an interval ==> SELECT sum(total) OVER (ORDER BY issued_on RANGE BETWEEN INTERVAL '7' DAY PRECEDING AND CURRENT ROW) FROM invoices
-- aggregates and CASE @ postgres
SELECT CASE customer_id WHEN 'Ann' THEN 1 END FROM invoices --> 'Ann' is not valid for customer_id
SELECT sum(total) FILTER (status = 'paid') FROM invoices --> FILTER (WHERE
SELECT mode(status) FROM invoices --> mode() WITHIN GROUP ==> SELECT mode() WITHIN GROUP (ORDER BY status) FROM invoices
-- limits and aliases @ mysql
SELECT id FROM invoices LIMIT (SELECT count(*) / 10 FROM invoices) --> LIMIT takes only a number
SELECT id, dense_rank() OVER (ORDER BY total) rank FROM invoices --> reserved word
-- USING @ trino
SELECT c.id FROM customers c JOIN plans p USING (id) --> Leave it off c.id ==> SELECT id FROM customers c JOIN plans p USING (id)
-- the cure keeps the groups @ postgres mysql duckdb
SELECT status, count(id) OVER () FROM invoices GROUP BY status --> sum(count(id)) OVER ==> SELECT status, sum(count(id)) OVER () FROM invoices GROUP BY status
SELECT status, max(total) OVER () FROM invoices GROUP BY status --> max(max(total)) OVER
SELECT status, avg(total) OVER () FROM invoices GROUP BY status --> sum(sum(total)) OVER (…) / sum(count(total)) OVER (…) that of the rows
SELECT status, lag(issued_on) OVER (ORDER BY status) FROM invoices GROUP BY status --> lag(max(issued_on)) ==> SELECT status, lag(max(issued_on)) OVER (ORDER BY status) FROM invoices GROUP BY status
SELECT status, rank() OVER (ORDER BY total) FROM invoices GROUP BY status --> Put total inside an aggregate ==> SELECT status, rank() OVER (ORDER BY sum(total)) FROM invoices GROUP BY status
SELECT customer_id, number, max(total) FROM invoices GROUP BY customer_id --> For the row that has max(total), select row_number()
SELECT customer_id FROM invoices GROUP BY customer_id HAVING status = 'paid' --> such as max(status)
-- the cure keeps the meaning @ postgres duckdb
SELECT id FROM customers WHERE zip > 9000 --> (a number). Write CAST(zip AS ==> SELECT id FROM customers WHERE CAST(zip AS numeric) > 9000
SELECT id FROM customers WHERE zip BETWEEN 9000 AND 11000 --> (a number). Write CAST(zip AS
SELECT round(created_at - TIMESTAMP '2024-01-05 08:00:00') FROM customers --> For a number of seconds, write extract(epoch FROM created_at -
SELECT 1 FROM customers a, customers b WHERE a.created_at - b.created_at > 5 --> INTERVAL '5' HOUR ==> SELECT 1 FROM customers a, customers b WHERE a.created_at - b.created_at > INTERVAL '5' HOUR
-- the cure keeps the meaning @ postgres
SELECT sqrt(seats - 1) FROM invoices --> seats - 1 >= 0
SELECT id FROM invoices WITH (NOLOCK) --> Remove the hint
-- square brackets @ postgres mysql mariadb duckdb
SELECT [name] FROM [customers] --> not square brackets
-- the aliases of subqueries
SELECT id FROM (SELECT id FROM plans) a, (SELECT id FROM invoices) b --> Write a.id or b.id
-- one interval divided by another @ postgres
SELECT 1 FROM customers WHERE (now() - created_at) / INTERVAL '1' HOUR > 1 --> extract(epoch FROM now() - created_at). ==> SELECT 1 FROM customers WHERE extract(epoch FROM now() - created_at) / 3600 > 1
-- percentiles @ mariadb
SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY total) FROM invoices --> write percentile_disc(0.5) WITHIN GROUP (ORDER BY x) OVER ()
