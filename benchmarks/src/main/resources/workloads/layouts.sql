-- table: wide csv day
SELECT rising(i, 10) AS ts,
  even(i, 1, 10) AS n1, even(i, 2, 100) AS n2, even(i, 3, 5000) AS n3, even(i, 4, 2) AS n4,
  even(i, 5, 10) AS n5, even(i, 6, 100) AS n6, even(i, 7, 5000) AS n7, even(i, 8, 2) AS n8,
  even(i, 9, 10) AS n9, even(i, 10, 100) AS n10, even(i, 11, 5000) AS n11, even(i, 12, 2) AS n12,
  even(i, 13, 10) AS n13, even(i, 14, 100) AS n14, even(i, 15, 5000) AS n15, even(i, 16, 2) AS n16,
  even(i, 17, 10) AS n17, even(i, 18, 100) AS n18, even(i, 19, 5000) AS n19, even(i, 20, 2) AS n20,
  even(i, 21, 10) AS n21, even(i, 22, 100) AS n22, even(i, 23, 5000) AS n23, even(i, 24, 2) AS n24,
  even(i, 25, 10) AS n25, even(i, 26, 100) AS n26, even(i, 27, 5000) AS n27, even(i, 28, 2) AS n28,
  even(i, 29, 10) AS n29, even(i, 30, 100) AS n30, even(i, 31, 5000) AS n31, even(i, 32, 2) AS n32,
  even(i, 33, 10) AS n33, even(i, 34, 100) AS n34, even(i, 35, 5000) AS n35, even(i, 36, 2) AS n36,
  even(i, 37, 10) AS n37, even(i, 38, 100) AS n38, even(i, 39, 5000) AS n39, even(i, 40, 2) AS n40,
  'v' || skewed(i, 41, 40) AS s1, 'v' || skewed(i, 42, 5) AS s2, 'v' || skewed(i, 43, 40) AS s3, 'v' || skewed(i, 44, 5) AS s4,
  'v' || skewed(i, 45, 40) AS s5, 'v' || skewed(i, 46, 5) AS s6, 'v' || skewed(i, 47, 40) AS s7, 'v' || skewed(i, 48, 5) AS s8,
  'v' || skewed(i, 49, 40) AS s9, 'v' || skewed(i, 50, 5) AS s10
FROM range({rows}) AS t(i)
-- table: hourly csv hour
SELECT rising(i, 125) AS ts, 'host' || even(i, 1, 200) AS host, 'metric' || skewed(i, 2, 20) AS metric,
  round(chance(i, 3) * 100, 1) AS reading
FROM range({rows}) AS t(i)

-- wide: many sums
SELECT SUM(n1), SUM(n2), SUM(n3), SUM(n4), SUM(n5), SUM(n6), SUM(n7), SUM(n8), SUM(n9), SUM(n10), SUM(n11), SUM(n12), SUM(n13), SUM(n14), SUM(n15), SUM(n16), SUM(n17), SUM(n18), SUM(n19), SUM(n20), SUM(n21), SUM(n22), SUM(n23), SUM(n24), SUM(n25), SUM(n26), SUM(n27), SUM(n28), SUM(n29), SUM(n30) FROM wide
-- wide: many sums of one column
SELECT SUM(n3 + 1), SUM(n3 + 2), SUM(n3 + 3), SUM(n3 + 4), SUM(n3 + 5), SUM(n3 + 6), SUM(n3 + 7), SUM(n3 + 8), SUM(n3 + 9), SUM(n3 + 10), SUM(n3 + 11), SUM(n3 + 12), SUM(n3 + 13), SUM(n3 + 14), SUM(n3 + 15), SUM(n3 + 16), SUM(n3 + 17), SUM(n3 + 18), SUM(n3 + 19), SUM(n3 + 20) FROM wide
-- wide: eight keys
SELECT s1, s2, s4, n1, n4, n8, n12, n16, COUNT(*) FROM wide GROUP BY 1, 2, 3, 4, 5, 6, 7, 8 ORDER BY 9 DESC, 1, 2, 3, 4, 5, 6, 7, 8 LIMIT 10
-- wide: whole rows by a late column
SELECT * FROM wide WHERE n39 = {n} AND s9 = 'v30' ORDER BY __time, n3, n7 LIMIT 100

-- segments: a total over 3,000 of them
SELECT COUNT(*), AVG(reading) FROM hourly
-- segments: one host by day
SELECT DATE_TRUNC('day', __time), MAX(reading) FROM hourly WHERE host = 'host{n}' GROUP BY 1 ORDER BY 1
-- segments: by host and metric
SELECT host, metric, AVG(reading) FROM hourly GROUP BY 1, 2 ORDER BY 1, 2 LIMIT 20
-- segments: one day of them
SELECT metric, COUNT(*) FROM hourly WHERE {day} GROUP BY 1 ORDER BY 1
