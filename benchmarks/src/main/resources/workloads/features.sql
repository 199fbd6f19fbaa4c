-- table: rides csv day
SELECT rising(i, 45) + even(i, 20, 600000) AS ts, 'driver-' || skewed(i, 1, 80000) AS driver,
  even(i, 2, {rows} / 8) AS rider, word(skewed(i, 3, 300)) AS city, 'zone ' || even(i, 4, 260) AS zone,
  ['cash', 'card', 'wallet', 'voucher'][skewed(i, 5, 4)] AS payment,
  concat_ws('.', 10, even(i, 6, 4), even(i, 7, 256), even(i, 8, 256)) AS address,
  concat_ws(',', word(even(i, 9, 12)), word(20 + even(i, 10, 30)), IF(chance(i, 11) < 0.5, 'night', NULL)) AS labels,
  strftime(epoch_ms(rising(i, 45) - even(i, 12, 900) * 1000), '%Y-%m-%dT%H:%M:%S') AS ordered,
  CAST(even(i, 13, 100000) AS VARCHAR) || IF(chance(i, 13) < 0.01, 'x', '') AS code,
  IF(chance(i, 14) < 0.7, NULL, concat_ws(' ', word(skewed(i, 15, 9000)), word(skewed(i, 16, 9000)), word(even(i, 17, 50)))) AS note,
  40 + chance(i, 18) AS latitude, -74 + chance(i, 19) AS longitude, round(-4 * ln(1 - chance(i, 21)), 3) AS distance,
  round(3 - 14 * ln(1 - chance(i, 22)), 2) AS fare, IF(chance(i, 23) < 0.4, NULL, 1 + even(i, 24, 5)) AS stars,
  60 + even(i, 25, 3600) AS duration, even(i, 26, 256) AS flags
FROM range({rows}) AS t(i)

-- time: days in a zone
SELECT TIMESTAMP_TO_MILLIS(TIME_FLOOR(__time, 'P1D', NULL, 'America/New_York')), COUNT(*), SUM(fare) FROM rides GROUP BY 1 ORDER BY 1
-- duckdb: SELECT epoch_ms(date_trunc('day', __time AT TIME ZONE 'UTC' AT TIME ZONE 'America/New_York') AT TIME ZONE 'America/New_York'), COUNT(*), SUM(fare) FROM rides GROUP BY 1 ORDER BY 1
-- time: weekday and hour
SELECT EXTRACT(ISODOW FROM __time), EXTRACT(HOUR FROM __time), AVG(fare) FROM rides GROUP BY 1, 2 ORDER BY 1, 2
-- time: formatted
SELECT TIME_FORMAT(__time, 'yyyy-MM-dd HH'), COUNT(*) FROM rides GROUP BY 1 ORDER BY 1
-- duckdb: SELECT strftime(__time, '%Y-%m-%d %H'), COUNT(*) FROM rides GROUP BY 1 ORDER BY 1
-- time: parsed from text
SELECT payment, MAX(TIMESTAMP_TO_MILLIS(__time) - TIMESTAMP_TO_MILLIS(TIME_PARSE(ordered))) FROM rides GROUP BY 1 ORDER BY 1
-- duckdb: SELECT payment, MAX(epoch_ms(__time) - epoch_ms(CAST(ordered AS TIMESTAMP))) FROM rides GROUP BY 1 ORDER BY 1
-- time: a computed end
SELECT EXTRACT(DAY FROM TIMESTAMPADD(SECOND, duration, __time)), COUNT(*) FROM rides GROUP BY 1 ORDER BY 1
-- duckdb: SELECT EXTRACT(DAY FROM __time + to_seconds(duration)), COUNT(*) FROM rides GROUP BY 1 ORDER BY 1
-- time: a month later in a zone
SELECT MAX(TIMESTAMP_TO_MILLIS(TIME_SHIFT(__time, 'P1M', 1, 'Europe/Paris'))) FROM rides
-- duckdb: SELECT MAX(epoch_ms((__time AT TIME ZONE 'UTC' AT TIME ZONE 'Europe/Paris' + INTERVAL 1 MONTH) AT TIME ZONE 'Europe/Paris')) FROM rides
-- time: office hours
SELECT COUNT(*) FROM rides WHERE EXTRACT(HOUR FROM __time) BETWEEN 9 AND 16 AND EXTRACT(ISODOW FROM __time) < 6 AND fare > {n}

-- text: two columns joined
SELECT city || ' / ' || zone, COUNT(*) FROM rides GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- text: a number joined to text
SELECT payment || '-' || CAST(flags AS VARCHAR), COUNT(*) FROM rides GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- text: numbers padded
SELECT LPAD(CAST(duration AS VARCHAR), 6, '0'), COUNT(*) FROM rides GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- text: formatted
SELECT STRING_FORMAT('%s:%d', payment, flags), COUNT(*) FROM rides GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- duckdb: SELECT printf('%s:%d', payment, flags), COUNT(*) FROM rides GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- text: read as a number
SELECT SUM(CAST(code AS BIGINT)) FROM rides WHERE code NOT LIKE '%x'
-- text: replaced and cut
SELECT UPPER(LEFT(REPLACE(note, 'a', 'o'), 2)), COUNT(*) FROM rides WHERE note IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- text: either of two columns matches
SELECT COUNT(*) FROM rides WHERE note LIKE '%ab%c%' OR driver LIKE '%{n}7'
-- text: two columns compared
SELECT COUNT(*) FROM rides WHERE city < note
-- text: a subnet
SELECT COUNT(*) FROM rides WHERE IPV4_MATCH(address, '10.1.0.0/16')
-- duckdb: SELECT COUNT(*) FROM rides WHERE address LIKE '10.1.%'
-- text: the first that is there
SELECT COALESCE(note, city), COUNT(*) FROM rides GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- text: a case of columns
SELECT CASE WHEN fare > 30 THEN city WHEN stars IS NULL THEN zone ELSE payment END, SUM(duration) FROM rides GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10

-- numbers: a histogram
SELECT FLOOR(fare / 5) * 5, COUNT(*) FROM rides GROUP BY 1 ORDER BY 1
-- numbers: a map grid
SELECT ROUND(latitude, 2), ROUND(longitude, 2), COUNT(*) FROM rides GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10
-- numbers: within a circle
SELECT COUNT(*) FROM rides WHERE SQRT(POWER(latitude - 40.5, 2) + POWER((longitude + 73.5) * COS(RADIANS(latitude)), 2)) < 0.2
-- numbers: logarithms
SELECT city, EXP(AVG(LN(fare))) FROM rides GROUP BY 1 ORDER BY 1
-- numbers: bits and remainders
SELECT BITWISE_AND(flags, 7), MOD(rider, 10), COUNT(*) FROM rides GROUP BY 1, 2 ORDER BY 1, 2
-- duckdb: SELECT flags & 7, rider % 10, COUNT(*) FROM rides GROUP BY 1, 2 ORDER BY 1, 2
-- numbers: bands
SELECT CASE WHEN distance < 1 THEN 'short' WHEN distance < 5 THEN 'middle' WHEN distance < 15 THEN 'long' ELSE 'far' END,
  AVG(fare / NULLIF(distance, 0)), MAX(GREATEST(fare, distance)) FROM rides GROUP BY 1 ORDER BY 1

-- aggregates: spread
SELECT zone, STDDEV(fare), VAR_POP(distance) FROM rides GROUP BY 1 ORDER BY 1
-- aggregates: many conditions
SELECT city, SUM(CASE WHEN payment = 'cash' THEN fare ELSE 0 END), SUM(CASE WHEN payment = 'card' THEN fare ELSE 0 END),
  COUNT(*) FILTER (WHERE stars = 5), COUNT(*) FILTER (WHERE stars < 3), AVG(duration) FILTER (WHERE distance > 5)
FROM rides GROUP BY 1 ORDER BY 1
-- aggregates: three distinct counts
SELECT payment, COUNT(DISTINCT driver), COUNT(DISTINCT rider), COUNT(DISTINCT zone) FROM rides GROUP BY 1 ORDER BY 1
-- aggregates: distinct by day
SELECT DATE_TRUNC('day', __time), COUNT(DISTINCT rider) FROM rides GROUP BY 1 ORDER BY 1
-- aggregates: least and greatest text
SELECT zone, MIN(driver), MAX(note) FROM rides GROUP BY 1 ORDER BY 1
-- aggregates: distinct values listed
SELECT driver, ARRAY_LENGTH(ARRAY_AGG(DISTINCT zone, 100000)) FROM rides GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- duckdb: SELECT driver, len(ARRAY_AGG(DISTINCT zone)) FROM rides GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- aggregates: text gathered
SELECT rider, LENGTH(STRING_AGG(payment, ',', 100000)) FROM rides WHERE {week} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- duckdb: SELECT rider, LENGTH(STRING_AGG(payment, ',')) FROM rides WHERE {week} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- aggregates: a cube
SELECT payment, stars, zone, COUNT(*), SUM(fare) FROM rides GROUP BY CUBE (payment, stars, zone)
ORDER BY 4 DESC, 1 NULLS FIRST, 2 NULLS FIRST, 3 NULLS FIRST LIMIT 20
-- aggregates: of groups
SELECT n, COUNT(*) FROM (SELECT rider, COUNT(*) AS n FROM rides GROUP BY 1) GROUP BY 1 ORDER BY 1
-- aggregates: distinct pairs
SELECT COUNT(*) FROM (SELECT DISTINCT driver, zone FROM rides)

-- arrays: unnested
SELECT label, COUNT(*), SUM(fare) FROM rides CROSS JOIN UNNEST(STRING_TO_ARRAY(labels, ',')) AS u(label) GROUP BY 1 ORDER BY 1
-- arrays: one element
SELECT ARRAY_ORDINAL(STRING_TO_ARRAY(labels, ','), 2), COUNT(*) FROM rides GROUP BY 1 ORDER BY 1
-- duckdb: SELECT string_split(labels, ',')[2], COUNT(*) FROM rides GROUP BY 1 ORDER BY 1
-- arrays: several values
SELECT COUNT(*) FROM rides WHERE MV_CONTAINS(STRING_TO_MV(labels, ','), 'night') AND stars = 1
-- duckdb: SELECT COUNT(*) FROM rides WHERE list_contains(string_split(labels, ','), 'night') AND stars = 1

-- sets: riders lost
SELECT COUNT(*) FROM (SELECT rider FROM rides WHERE {week} EXCEPT SELECT rider FROM rides WHERE __time >= TIMESTAMP '2026-04-05 00:00:00')
-- sets: not among
SELECT COUNT(*) FROM rides WHERE driver NOT IN (SELECT driver FROM rides WHERE fare > 100 + {n})
-- sets: a better ride exists
SELECT COUNT(*) FROM rides a WHERE {day} AND EXISTS (SELECT 1 FROM rides b WHERE b.rider = a.rider AND b.fare > a.fare + 50)
-- sets: two periods stacked
SELECT span, city, SUM(fare) FROM (SELECT 'now' AS span, city, fare FROM rides WHERE {week}
  UNION ALL SELECT 'all', city, fare FROM rides) GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 10
-- sets: retention
WITH firsts AS (SELECT rider, MIN(DATE_TRUNC('week', __time)) AS began FROM rides GROUP BY 1)
SELECT began, DATE_TRUNC('week', __time), COUNT(DISTINCT rides.rider) FROM rides JOIN firsts ON rides.rider = firsts.rider
GROUP BY 1, 2 ORDER BY 1, 2
-- sets: above the city's mean
SELECT r.city, COUNT(*) FROM rides r JOIN (SELECT city, AVG(fare) AS mean FROM rides GROUP BY 1) c ON r.city = c.city
WHERE r.fare > 2 * c.mean GROUP BY 1 ORDER BY 1

-- frames: each driver's last ride
SELECT COUNT(*), SUM(duration) FROM (SELECT duration, ROW_NUMBER() OVER (PARTITION BY driver ORDER BY __time DESC, duration) AS n FROM rides) WHERE n = 1
-- frames: a moving mean
SELECT MAX(mean) FROM (SELECT AVG(duration) OVER (PARTITION BY zone ORDER BY __time, duration ROWS 20 PRECEDING) AS mean FROM rides WHERE {week})
-- frames: a share of the whole
SELECT COUNT(*) FROM (SELECT fare / SUM(fare) OVER (PARTITION BY rider) AS share FROM rides) WHERE share > 0.5001
-- frames: quartiles
SELECT part, MAX(fare) FROM (SELECT fare, NTILE(4) OVER (ORDER BY fare) AS part FROM rides WHERE {week}) GROUP BY 1 ORDER BY 1

-- rows: the largest by a formula
SELECT driver, fare, distance FROM rides WHERE distance > 0 ORDER BY fare / distance DESC, __time LIMIT 20
-- rows: one rider's
SELECT __time, driver, city, fare FROM rides WHERE rider = {n} ORDER BY __time
-- rows: a box on the map
SELECT __time, latitude, longitude FROM rides WHERE latitude BETWEEN 40.50 AND 40.52 AND longitude BETWEEN -73.6 AND -73.55 ORDER BY 2
