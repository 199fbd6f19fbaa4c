-- A number in [0, 1) that depends only on the row, the column's salt and the seed.
CREATE OR REPLACE MACRO chance(i, salt) AS (hash(i, salt, {seed}) >> 11) / 9007199254740992.0;
-- A whole number from 0 up to n, evenly spread.
CREATE OR REPLACE MACRO even(i, salt, n) AS CAST(floor(chance(i, salt) * n) AS BIGINT);
-- A whole number from 1 to n, of which k comes about 1/k as often as 1.
CREATE OR REPLACE MACRO skewed(i, salt, n) AS CAST(floor(exp(chance(i, salt) * ln(n + 1))) AS BIGINT);
-- Epoch milliseconds that rise with the row through this many days from 2026-03-01.
CREATE OR REPLACE MACRO rising(i, days) AS 1772323200000 + CAST((i + chance(i, 0)) / {rows} * days * 86400000 AS BIGINT);
CREATE OR REPLACE MACRO word(n) AS substr(translate(md5(CAST(n AS VARCHAR)), '0123456789', 'ghilmnoprs'), 1, 4 + n % 7);
