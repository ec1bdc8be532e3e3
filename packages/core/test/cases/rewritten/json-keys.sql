-- case: a JSON column is rebuilt from its listed keys, and the caller's expression is left alone
-- dialects: mysql mariadb sqlite duckdb trino
-- keys: profiles.props: {"plan": {}, "contact.email": {"mask": "redact"}}
SELECT json_extract(props, '$.plan') AS plan FROM profiles

-- case: an object appears only around a listed value
-- dialects: postgres
-- keys: profiles.packed: {"plan": {}, "contact.born": {"mask": "year"}}
SELECT id FROM profiles WHERE packed ? 'contact'

-- case: escapes that would make a lookup fail are defused, and then restored
-- dialects: postgres
-- keys: profiles.props: {"plan": {}}
SELECT props FROM profiles

-- case: a query that does not read the column does not rebuild it
-- dialects: mysql
-- keys: profiles.props: {"plan": {}}
SELECT count(*) FROM profiles

-- case: a column that is not JSON is redacted
-- dialects: postgres
-- keys: profiles.bio: {"plan": {}}
SELECT bio FROM profiles

-- case: so is JSON on an engine that cannot rebuild it
-- dialects: bigquery
-- keys: profiles.props: {"plan": {}}
SELECT props FROM profiles
