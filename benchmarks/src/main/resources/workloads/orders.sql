-- table: orders csv day
SELECT rising(i, 30) AS ts, skewed(i, 1, 3000) AS shop_id,
  'sku-' || skewed(i, 1, 3000) || '-' || skewed(i, 2, 20) AS product, 'c' || skewed(i, 3, 150) AS country,
  ['card', 'wallet', 'invoice', 'gift', 'cash'][skewed(i, 4, 5)] AS payment,
  ['paid', 'paid', 'paid', 'paid', 'paid', 'paid', 'open', 'open', 'refunded'][1 + even(i, 5, 9)] AS state,
  '/shop/' || word(skewed(i, 6, 400000)) || '/' || skewed(i, 6, 400000) AS page,
  CAST(hash(even(i, 7, {rows} / 12)) >> 8 AS BIGINT) AS buyer, skewed(i, 8, 40) AS quantity,
  20 + even(i, 9, 900) AS wait_ms, CASE WHEN chance(i, 10) < 0.7 THEN round(skewed(i, 11, 50000) / 100, 2) END AS price
FROM range({rows}) AS t(i)
-- table: shops csv year
SELECT 1772323200000 AS ts, i + 1 AS id, word(i) AS name, 'tier' || i % 4 AS tier, even(i, 1, 30) AS fee
FROM range(3000) AS t(i)

-- dashboard: one shop by hour
SELECT DATE_TRUNC('hour', __time), COUNT(*), SUM(price) FROM orders WHERE shop_id = {n} AND {week} GROUP BY 1 ORDER BY 1
-- dashboard: one shop's best products
SELECT product, SUM(quantity) FROM orders WHERE shop_id = {n} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- dashboard: one shop's buyers
SELECT COUNT(DISTINCT buyer) FROM orders WHERE shop_id = {n} AND {week}
-- dashboard: a day by payment and state
SELECT payment, state, COUNT(*), AVG(wait_ms) FROM orders WHERE {day} GROUP BY 1, 2 ORDER BY 1, 2
-- dashboard: one country's pages
SELECT page, COUNT(*) FROM orders WHERE country = 'c{n}' AND payment = 'card' AND {week} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- dashboard: newest orders of a shop
SELECT __time, product FROM orders WHERE shop_id = {n} ORDER BY __time DESC, product LIMIT 25

-- explore: totals
SELECT COUNT(*), SUM(quantity), AVG(wait_ms), SUM(price), MIN(__time), MAX(__time) FROM orders
-- explore: a range of prices
SELECT COUNT(*), SUM(quantity) FROM orders WHERE price BETWEEN {n} AND 300 AND wait_ms > 100
-- explore: by country and payment
SELECT country, payment, SUM(price), STDDEV_POP(wait_ms) FROM orders GROUP BY 1, 2 ORDER BY 1, 2 LIMIT 50
-- explore: top buyers
SELECT buyer, SUM(quantity) FROM orders GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- explore: two distinct counts
SELECT payment, COUNT(DISTINCT buyer), COUNT(DISTINCT product), SUM(quantity) FROM orders GROUP BY 1 ORDER BY 1
-- explore: arithmetic
SELECT quantity % 7, SUM(price * quantity * (1 - wait_ms / 10000.0)) FROM orders WHERE state <> 'open' GROUP BY 1 ORDER BY 1
-- explore: either of two conditions
SELECT COUNT(*) FROM orders WHERE (country = 'c{n}' AND quantity > 3) OR (payment = 'gift' AND wait_ms < 50)

-- joins: facts with a small table
SELECT s.tier, SUM(o.quantity * s.fee) FROM orders o JOIN shops s ON o.shop_id = s.id GROUP BY 1 ORDER BY 1
-- joins: a filter on the small side
SELECT o.country, COUNT(*) FROM orders o JOIN shops s ON o.shop_id = s.id WHERE s.fee = 7 AND s.tier = 'tier1' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- joins: buyers who came back
SELECT COUNT(*) FROM orders WHERE state = 'paid' AND buyer IN (SELECT buyer FROM orders WHERE state = 'refunded' AND {week})
-- joins: two large sides
SELECT COUNT(*), SUM(a.n * b.n) FROM (SELECT buyer, COUNT(*) AS n FROM orders WHERE payment = 'card' GROUP BY 1) a JOIN (SELECT buyer, COUNT(*) AS n FROM orders WHERE payment = 'wallet' GROUP BY 1) b ON a.buyer = b.buyer
-- joins: above the average
SELECT COUNT(*) FROM orders WHERE price > (SELECT AVG(price) + {n} FROM orders)

-- windows: running total by hour
SELECT h, SUM(q) OVER (ORDER BY h) FROM (SELECT DATE_TRUNC('hour', __time) AS h, SUM(quantity) AS q FROM orders GROUP BY 1) x ORDER BY h
-- windows: best three products of each country
SELECT country, product, q FROM (SELECT country, product, SUM(quantity) AS q, ROW_NUMBER() OVER (PARTITION BY country ORDER BY SUM(quantity) DESC, product) AS r FROM orders GROUP BY 1, 2) x WHERE r <= 3 ORDER BY 1, 3 DESC, 2
-- windows: a buyer's previous order
SELECT COUNT(*) FROM (SELECT __time AS t, LAG(__time) OVER (PARTITION BY buyer ORDER BY __time) AS earlier FROM orders WHERE {week}) x WHERE t < earlier + INTERVAL '1' HOUR
-- windows: subtotals
SELECT payment, state, SUM(quantity) FROM orders GROUP BY CUBE (payment, state) ORDER BY 3, 1, 2

-- sketches: distinct buyers
SELECT payment, APPROX_COUNT_DISTINCT(buyer) FROM orders GROUP BY 1 ORDER BY 1
-- tolerance: 0.5
-- sketches: distinct pages
SELECT APPROX_COUNT_DISTINCT(page) FROM orders
-- tolerance: 0.5
-- sketches: waiting time quantile
SELECT payment, APPROX_QUANTILE_DS(wait_ms, 0.9) FROM orders GROUP BY 1 ORDER BY 1
-- duckdb: SELECT payment, APPROX_QUANTILE(wait_ms, 0.9) FROM orders GROUP BY 1 ORDER BY 1
-- tolerance: 0.1

-- native: timeseries
{"queryType": "timeseries", "dataSource": "orders", "intervals": ["2026/2027"], "granularity": "day", "filter": {"type": "selector", "dimension": "payment", "value": "wallet"}, "aggregations": [{"type": "longSum", "name": "q", "fieldName": "quantity"}]}
-- duckdb: SELECT SUM(quantity) FROM orders WHERE payment = 'wallet' GROUP BY DATE_TRUNC('day', __time) ORDER BY DATE_TRUNC('day', __time)
-- native: topN
{"queryType": "topN", "dataSource": "orders", "intervals": ["2026/2027"], "granularity": "all", "dimension": "product", "metric": "w", "threshold": 5, "aggregations": [{"type": "longSum", "name": "w", "fieldName": "wait_ms"}]}
-- duckdb: SELECT product, SUM(wait_ms) FROM orders GROUP BY 1 ORDER BY 2 DESC LIMIT 5
-- native: groupBy
{"queryType": "groupBy", "dataSource": "orders", "intervals": ["2026/2027"], "granularity": "all", "dimensions": ["country", "state"], "filter": {"type": "bound", "dimension": "wait_ms", "lower": "{n}", "ordering": "numeric"}, "aggregations": [{"type": "count", "name": "n"}], "context": {"resultAsArray": true}}
-- duckdb: SELECT country, state, COUNT(*) FROM orders WHERE wait_ms >= {n} GROUP BY 1, 2 ORDER BY 1, 2

-- results: a day's rows in order
SELECT __time, shop_id, product, page, price FROM orders WHERE {day} ORDER BY 1, 2, 3, 4, 5
-- results: every product
SELECT product, COUNT(*), SUM(quantity) FROM orders GROUP BY 1 ORDER BY 1
-- results: a deep page of a sort
SELECT buyer, wait_ms FROM orders ORDER BY wait_ms DESC, buyer LIMIT 10 OFFSET 50000
