-- BigQuery's pseudo-columns, by which a query prunes partitions and shards.

-- case: a pseudo-column passes through the secure subquery
-- filter: logs: org = :org
-- hidden: logs.pin
SELECT qty FROM logs WHERE _PARTITIONDATE = '2025-01-15'
-- becomes
SELECT qty FROM (
  SELECT moat__t0.`qty`, moat__t0.`_PARTITIONDATE` FROM `s`.`logs` moat__t0
  WHERE (moat__t0.`org` = 7)
) `logs` WHERE _PARTITIONDATE = '2025-01-15'

-- case: a condition on it is copied into a fence
-- filter: logs: org = :org
-- hidden: logs.pin
SELECT 1 / qty FROM logs l WHERE DATE(l._partitiontime) = '2025-01-15'
-- becomes
SELECT 1 / qty FROM (
  SELECT `qty`, `_PARTITIONTIME` FROM (
    SELECT `qty`, `_PARTITIONTIME`, COUNT(*) OVER (PARTITION BY moat__shard) AS moat__rank
    FROM (
      SELECT `qty`, `_PARTITIONTIME`, CAST(FLOOR(RAND() * 65536) AS INT64) AS moat__shard
      FROM (
        SELECT moat__t0.`qty`, moat__t0.`_PARTITIONTIME` FROM `s`.`logs` moat__t0
        WHERE (moat__t0.`org` = 7) AND DATE(moat__t0.`_PARTITIONTIME`) = '2025-01-15'
      ) moat__rows
    ) moat__rows
  ) moat__rows WHERE moat__rank > 0
) AS l WHERE DATE(l._partitiontime) = '2025-01-15'

-- case: a star beside it is spelt out
-- filter: logs: org = :org
-- hidden: logs.pin
SELECT *, _PARTITIONTIME AS loaded FROM logs
-- becomes
SELECT `logs`.`org`, `logs`.`qty`, _PARTITIONTIME AS loaded FROM (
  SELECT moat__t0.`org`, moat__t0.`qty`, moat__t0.`_PARTITIONTIME` FROM `s`.`logs` moat__t0
  WHERE (moat__t0.`org` = 7)
) `logs`

-- case: a star alone leaves it out
-- filter: logs: org = :org
-- hidden: logs.pin
SELECT * FROM logs
-- becomes
SELECT * FROM (
  SELECT moat__t0.`org`, moat__t0.`qty` FROM `s`.`logs` moat__t0 WHERE (moat__t0.`org` = 7)
) `logs`

-- case: a star with modifiers cannot be spelt out
-- filter: logs: org = :org
-- hidden: logs.pin
SELECT * EXCEPT (org) FROM logs WHERE _PARTITIONDATE = '2025-01-15'
-- becomes
-- refused: unscopable

-- case: nor can a whole row
-- filter: logs: org = :org
-- hidden: logs.pin
SELECT TO_JSON_STRING(l) FROM logs l WHERE _PARTITIONDATE = '2025-01-15'
-- becomes
-- refused: unscopable

-- case: only a wildcard has a suffix
-- filter: logs: org = :org
-- hidden: logs.pin
SELECT _TABLE_SUFFIX AS suffix FROM logs
-- becomes
-- refused: column_scope

-- case: a wildcard over shards with the same rules has those rules
-- filter: shard_1: org = :org
-- hidden: shard_1.pin
-- filter: shard_2: org = :org
-- hidden: shard_2.pin
SELECT * FROM `s.shard_*` e WHERE _TABLE_SUFFIX = '2'
-- becomes
SELECT `e`.`org`, `e`.`qty` FROM (
  SELECT moat__t0.`org`, moat__t0.`qty`, moat__t0.`_TABLE_SUFFIX` FROM `s.shard_*` moat__t0
  WHERE (moat__t0.`org` = 7)
) AS e WHERE _TABLE_SUFFIX = '2'

-- case: a condition on the suffix is copied into a fence
-- filter: shard_1: org = :org
-- hidden: shard_1.pin
-- filter: shard_2: org = :org
-- hidden: shard_2.pin
SELECT 1 / qty FROM `shard_*` WHERE _TABLE_SUFFIX BETWEEN '1' AND FORMAT_DATE('%Y%m%d', CURRENT_DATE())
-- becomes
SELECT 1 / qty FROM (
  SELECT `qty`, `_TABLE_SUFFIX` FROM (
    SELECT `qty`, `_TABLE_SUFFIX`, COUNT(*) OVER (PARTITION BY moat__shard) AS moat__rank
    FROM (
      SELECT `qty`, `_TABLE_SUFFIX`, CAST(FLOOR(RAND() * 65536) AS INT64) AS moat__shard
      FROM (
        SELECT moat__t0.`qty`, moat__t0.`_TABLE_SUFFIX` FROM `s.shard_*` moat__t0
        WHERE (moat__t0.`org` = 7) AND moat__t0.`_TABLE_SUFFIX` BETWEEN '1'
        AND FORMAT_DATE('%Y%m%d', CURRENT_DATE())
      ) moat__rows
    ) moat__rows
  ) moat__rows WHERE moat__rank > 0
) `shard_*` WHERE _TABLE_SUFFIX BETWEEN '1' AND FORMAT_DATE('%Y%m%d', CURRENT_DATE())

-- case: a wildcard has no hidden column
-- filter: shard_1: org = :org
-- hidden: shard_1.pin
-- filter: shard_2: org = :org
-- hidden: shard_2.pin
SELECT pin FROM `s.shard_*`
-- becomes
-- refused: column_scope

-- case: a time may be of two types, so a value that is no time has no NULL to stand for it, and closes the filter
-- filter: events: sent > :since
-- attributes: {"since": "soon"}
SELECT qty FROM events
-- becomes
SELECT qty FROM (
  SELECT moat__t0.`qty` FROM `s`.`events` moat__t0 WHERE (1 = 0)
) `events`

-- case: a value that is no date is a NULL with a type
-- filter: events: day = :day OR qty = 0
-- attributes: {"day": "soon"}
SELECT qty FROM events
-- becomes
SELECT qty FROM (
  SELECT moat__t0.`qty` FROM `s`.`events` moat__t0 WHERE (moat__t0.`day` = CAST(NULL AS DATE) OR moat__t0.`qty` = 0)
) `events`

-- case: in a list, a NULL needs no type
-- filter: events: org IN (:orgs)
-- attributes: {"orgs": [7, "x"]}
SELECT qty FROM events
-- becomes
SELECT qty FROM (
  SELECT moat__t0.`qty` FROM `s`.`events` moat__t0 WHERE (moat__t0.`org` IN (7, NULL))
) `events`
