-- table: visits csv day
SELECT rising(i, 30) AS ts, skewed(i, 1, 2000) AS tenant, 'offer ' || skewed(i, 1, 2000) || '/' || skewed(i, 2, 25) AS offer,
  'land ' || skewed(i, 3, 200) AS country, 'screen ' || skewed(i, 4, 4) AS device, 'app ' || skewed(i, 5, 12) AS browser,
  'via ' || skewed(i, 6, 8) AS channel, IF(chance(i, 7) < 0.85, 'look', IF(chance(i, 7) < 0.98, 'tap', 'buy')) AS action,
  '/' || word(skewed(i, 8, 500000) % 7) || '/' || left(md5(CAST(skewed(i, 8, 500000) AS VARCHAR)), 20) AS page,
  IF(chance(i, 9) < 0.4, word(skewed(i, 10, 5000)) || '.example', NULL) AS referrer,
  CAST(hash(even(i, 11, {rows} / 10)) >> 12 AS BIGINT) AS visitor,
  CAST(IF(chance(i, 12) < 0.9, 200, 200 + 100 * skewed(i, 16, 3)) AS BIGINT) AS status,
  5 + CAST(-120 * ln(1 - chance(i, 13)) AS BIGINT) AS millis, 200 + skewed(i, 14, 2000000) AS bytes,
  IF(chance(i, 7) < 0.85, NULL, round(10 * chance(i, 15), 2)) AS revenue
FROM range({rows}) AS t(i)

-- view: visits_hourly
SELECT DATE_TRUNC('hour', __time) AS __time, channel, device, COUNT(*) AS n, SUM(revenue) AS revenue, SUM(bytes) AS bytes,
  AVG(millis) AS mean_millis, STDDEV(millis) AS spread, COUNT(*) FILTER (WHERE status >= 500) * 1.0 / COUNT(*) AS error_rate
FROM visits GROUP BY 1, 2, 3
-- view: visits_by_country
SELECT DATE_TRUNC('day', __time) AS __time, country, browser, COUNT(*) AS n, SUM(revenue) AS revenue, MAX(millis) AS slowest
FROM visits GROUP BY 1, 2, 3
-- view: visits_by_tenant
SELECT DATE_TRUNC('day', __time) AS __time, tenant, action, COUNT(*) AS n, SUM(bytes) AS bytes, MAX(millis) AS slowest
FROM visits GROUP BY 1, 2, 3

-- covered: totals
SELECT COUNT(*), SUM(bytes), AVG(millis), SUM(revenue) FROM visits WHERE {weeks}
-- covered: daily error rate
SELECT DATE_TRUNC('day', __time), COUNT(*) FILTER (WHERE status >= 500) * 1.0 / COUNT(*) FROM visits WHERE {weeks} GROUP BY 1 ORDER BY 1
-- covered: a week by channel and device
SELECT channel, device, COUNT(*), SUM(revenue) FROM visits WHERE {week} GROUP BY 1, 2 ORDER BY 1, 2
-- covered: spread by hour of day
SELECT EXTRACT(HOUR FROM __time), STDDEV_POP(millis) FROM visits WHERE device <> 'screen 2' AND {weeks} GROUP BY 1 ORDER BY 1
-- covered: top countries
SELECT country, COUNT(*), SUM(revenue) FROM visits WHERE {days} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20
-- covered: top countries, ragged days
SELECT country, COUNT(*), SUM(revenue) FROM visits WHERE {weeks} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20
-- covered: one country by browser
SELECT browser, COUNT(*), MAX(millis) FROM visits WHERE country = 'land {n}' AND {days} GROUP BY 1 ORDER BY 1
-- covered: top tenants
SELECT tenant, SUM(bytes) FROM visits WHERE {days} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- covered: distinct tenants by action
SELECT action, COUNT(DISTINCT tenant) FROM visits WHERE {days} GROUP BY 1 ORDER BY 1
-- covered: a tenant's daily funnel
SELECT DATE_TRUNC('day', __time), COUNT(*) FILTER (WHERE action = 'tap'), COUNT(*) FILTER (WHERE action = 'buy') FROM visits WHERE tenant = {n} AND {days} GROUP BY 1 ORDER BY 1
