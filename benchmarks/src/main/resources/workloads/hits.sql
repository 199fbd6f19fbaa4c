-- table: hits csv day
SELECT 1772323200000 + even(i, 0, 864000000) AS ts, skewed(i, 1, 6000) AS site, skewed(i, 2, 4000) AS region,
  CAST(hash(skewed(i, 3, {rows})) >> 1 AS BIGINT) AS visitor, CAST(hash(i, 4) >> 1 AS BIGINT) AS hit_id,
  'https://www.' || word(skewed(i, 5, {rows} / 4) % 900) || '.example/' || word(skewed(i, 5, {rows} / 4)) || '/'
    || md5(CAST(skewed(i, 5, {rows} / 4) AS VARCHAR)) || '?ref=' || word(skewed(i, 5, {rows} / 4) + 1) AS url,
  word(skewed(i, 6, 300000)) || ' ' || word(skewed(i, 6, 300000) + 7) || ' - ' || word(skewed(i, 6, 300000) % 50) AS title,
  CASE WHEN chance(i, 7) < 0.13 THEN word(skewed(i, 8, 5000)) || ' ' || word(skewed(i, 9, 3000)) END AS phrase,
  substr(md5(CAST(i AS VARCHAR)), 1, 20) AS request,
  CASE WHEN chance(i, 10) < 0.006 THEN skewed(i, 11, 60) ELSE 0 END AS campaign,
  CASE WHEN chance(i, 12) < 0.05 THEN 'model ' || skewed(i, 13, 160) END AS phone,
  [1024, 1280, 1366, 1440, 1920, 2560][1 + even(i, 14, 6)] AS width,
  CASE WHEN chance(i, 15) < 0.02 THEN chance(i, 16) END AS score
FROM range({rows}) AS t(i)

-- strings: count where not zero
SELECT COUNT(*) FROM hits WHERE campaign <> 0
-- strings: average of large numbers
SELECT AVG(visitor) FROM hits
-- strings: distinct visitors
SELECT COUNT(DISTINCT visitor) FROM hits
-- strings: distinct phrases
SELECT COUNT(DISTINCT phrase) FROM hits
-- strings: mostly null numbers
SELECT region, COUNT(score), MAX(score) FROM hits GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- strings: regions with several measures
SELECT region, SUM(campaign), COUNT(*), AVG(width), COUNT(DISTINCT visitor) FROM hits GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 10
-- strings: phones by visitors
SELECT phone, COUNT(DISTINCT visitor) FROM hits WHERE phone IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- strings: top phrases
SELECT phrase, COUNT(*) FROM hits WHERE phrase <> '' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- strings: visitor, minute and phrase
SELECT visitor, EXTRACT(MINUTE FROM __time), phrase, COUNT(*) FROM hits GROUP BY 1, 2, 3 ORDER BY 4 DESC, 1, 2, 3 LIMIT 10
-- strings: one number among many
SELECT COUNT(*) FROM hits WHERE hit_id = 435090932899640{n}
-- strings: one unique string
SELECT COUNT(*) FROM hits WHERE request = 'c4ca4238a0b923820dcc'
-- strings: substring of long strings
SELECT COUNT(*) FROM hits WHERE url LIKE '%ab{n}%'
-- strings: substring with least string
SELECT phrase, MIN(url), COUNT(*) FROM hits WHERE url LIKE '%a{n}%' AND phrase <> '' GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 10
-- strings: whole rows by time
SELECT * FROM hits WHERE url LIKE '%ab{n}%' ORDER BY __time, hit_id LIMIT 10
-- strings: first phrases in order
SELECT phrase FROM hits WHERE phrase <> '' ORDER BY phrase LIMIT 10
-- strings: average length
SELECT site, AVG(LENGTH(url)), COUNT(*) FROM hits GROUP BY 1 HAVING COUNT(*) > {n} ORDER BY 3 DESC, 1 LIMIT 25
-- strings: regular expression
SELECT REGEXP_EXTRACT(url, '^https?://(?:www\.)?([^/]+)/', 1), COUNT(*) FROM hits GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 25
-- strings: lower-cased titles
SELECT LOWER(SUBSTRING(title, 1, 3)), COUNT(*) FROM hits GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- strings: every row its own group
SELECT hit_id, region, COUNT(*), AVG(width) FROM hits GROUP BY 1, 2 ORDER BY 3 DESC, 1 LIMIT 10
-- strings: top long strings
SELECT url, COUNT(*) FROM hits GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- strings: distinct unique strings
SELECT COUNT(DISTINCT request) FROM hits
-- strings: one site's titles, paged
SELECT title, COUNT(*) FROM hits WHERE site = {n} AND campaign = 0 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10 OFFSET 20
