-- What the service asks itself while it warms up, one query a line. The first six run before it is ready.
SELECT DATE_TRUNC('hour', __time), COUNT(*), SUM(price), MAX(amount) FROM practice WHERE account BETWEEN 2 AND {n} GROUP BY 1 ORDER BY 1
SELECT place, COUNT(*) FILTER (WHERE kind = 'kind1'), AVG(steps) FROM practice WHERE kind IN ('kind1', 'kind3') AND steps > {n} GROUP BY 1 ORDER BY 2 DESC LIMIT 5
SELECT DATE_TRUNC('hour', __time) AS t, COUNT(*) AS n, SUM(price) AS p FROM practice WHERE account = {n} AND __time >= TIMESTAMP '1970-01-01 00:{n}:00' AND __time < TIMESTAMP '1970-01-03 10:00:00' GROUP BY 1 ORDER BY 1
SELECT item, SUM(amount), AVG(steps), MAX(price) FROM practice WHERE place IN ('place{n}', 'place2') AND kind <> 'kind2' GROUP BY item ORDER BY 2 DESC, 1 LIMIT 10
SELECT kind, COUNT(DISTINCT who), COUNT(*) FILTER (WHERE place = 'place1') FROM practice WHERE account BETWEEN {n} AND 62 GROUP BY 1
SELECT * FROM practice WHERE item LIKE '%{n}%' ORDER BY __time DESC LIMIT 20

SELECT __time, item, price FROM practice WHERE account = {n} ORDER BY __time DESC LIMIT 10
SELECT TIME_FLOOR(__time, 'P1D'), COUNT(*) FILTER (WHERE kind = 'kind1'), SUM(amount) FILTER (WHERE steps > {n}) FROM practice WHERE account = {n} GROUP BY 1 ORDER BY 1
SELECT item, COUNT(*), SUM(amount) FROM practice WHERE account = {n} GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 5
SELECT item, COUNT(*) FROM practice WHERE place = 'place{n}' AND kind = 'kind1' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 5
SELECT COUNT(DISTINCT who) FROM practice WHERE account = {n}
SELECT kind, AVG(steps), MIN(amount) FROM practice WHERE item = '/item/of/stock/{n}0' GROUP BY 1 ORDER BY 1
SELECT FLOOR(__time TO MINUTE), COUNT(*) FROM practice WHERE steps = 50 AND TIME_IN_INTERVAL(__time, '1970-01-01T05:{n}/P1D') GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 5
SELECT kind, place, COUNT(*), SUM(price) FROM practice WHERE __time >= TIMESTAMP '1970-01-03 05:{n}:00' GROUP BY 1, 2 ORDER BY 1, 2 LIMIT 30
SELECT COUNT(*), SUM(amount), AVG(steps), SUM(price), MIN(__time), MAX(amount) FROM practice WHERE __time > TIMESTAMP '1970-01-01 00:{n}:00'
SELECT COUNT(*), SUM(amount), MAX(price) FROM practice WHERE steps BETWEEN {n} AND 500 AND amount > 100000
SELECT place, MAX(steps), COUNT(*) FROM practice WHERE place IN ('place1', 'place{n}', 'place9') AND kind = 'kind3' AND steps <> 5 GROUP BY 1 ORDER BY 1
SELECT DATE_TRUNC('day', __time), kind, SUM(amount) FROM practice GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10
SELECT DATE_TRUNC('day', __time), AVG(steps) FROM practice WHERE kind = 'kind5' GROUP BY 1 ORDER BY 1
SELECT place, kind, COUNT(*), AVG(steps) FROM practice WHERE steps > {n} GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10
SELECT place, COUNT(DISTINCT kind) FROM practice WHERE steps < {n}0 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
SELECT EXTRACT(MINUTE FROM __time) / 10, AVG(price) FROM practice WHERE account < 5 GROUP BY 1 ORDER BY 1
SELECT EXTRACT(HOUR FROM __time), AVG(CASE WHEN steps > {n} THEN 1.0 ELSE 0.0 END) FROM practice GROUP BY 1 ORDER BY 1
SELECT CASE WHEN steps < {n} THEN 'few' WHEN steps < 600 THEN 'some' ELSE 'many' END, SUM(amount * 2 + steps), SUM(price * 1.5) FROM practice GROUP BY 1 ORDER BY 1
SELECT account, LATEST(steps), EARLIEST(kind) FROM practice GROUP BY 1 ORDER BY 1 LIMIT 10
SELECT item, COUNT(*) FROM practice GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
SELECT COUNT(*), SUM(steps) FROM practice WHERE item LIKE '%k/{n}%' OR price > 49.5
SELECT UPPER(SUBSTRING(place, 1, 6)), SUM(LENGTH(item)) FROM practice WHERE account = {n} GROUP BY 1
SELECT who, amount FROM practice WHERE account > {n}0 ORDER BY amount DESC, who LIMIT 10
SELECT p.kind, SUM(a.n) FROM practice p JOIN (SELECT account, COUNT(*) AS n FROM practice WHERE place = 'place{n}' GROUP BY 1) a ON p.account = a.account WHERE p.place = 'place7' GROUP BY 1
SELECT who, SUM(amount) FROM practice GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
SELECT kind, COUNT(DISTINCT who) FROM practice GROUP BY 1 ORDER BY 1
