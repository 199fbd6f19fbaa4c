-- table: posts json day
SELECT rising(i, 10) AS ts, skewed(i, 1, 1000) AS likes,
  list_sort(list_distinct(list_transform(range(1 + even(i, 2, 4)), lambda k: 'tag' || skewed(i, 3 + k, 2000)))) AS tags,
  to_json({'kind': ['text', 'photo', 'video'][skewed(i, 8, 3)], 'size': even(i, 9, 100000),
    'author': {'id': skewed(i, 10, 100000), 'city': 'city' || skewed(i, 11, 300)}}) AS doc
FROM range({rows}) AS t(i)

-- multi-value: top tags
SELECT tags, SUM(likes) FROM posts GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- duckdb: SELECT tag, SUM(likes) FROM (SELECT UNNEST(tags) AS tag, likes FROM posts) GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
-- multi-value: one tag
SELECT COUNT(*), SUM(likes) FROM posts WHERE tags = 'tag{n}'
-- duckdb: SELECT COUNT(*), SUM(likes) FROM posts WHERE list_contains(tags, 'tag{n}')
-- multi-value: by number of tags
SELECT MV_LENGTH(tags), COUNT(*) FROM posts GROUP BY 1 ORDER BY 1
-- duckdb: SELECT len(tags), COUNT(*) FROM posts GROUP BY 1 ORDER BY 1

-- json: group by a field
SELECT JSON_VALUE(doc, '$.kind'), SUM(JSON_VALUE(doc, '$.size' RETURNING BIGINT)) FROM posts GROUP BY 1 ORDER BY 1
-- duckdb: SELECT doc ->> '$.kind', SUM(CAST(doc ->> '$.size' AS BIGINT)) FROM posts GROUP BY 1 ORDER BY 1
-- json: filter by a nested field
SELECT COUNT(*) FROM posts WHERE JSON_VALUE(doc, '$.author.city') = 'city{n}'
-- duckdb: SELECT COUNT(*) FROM posts WHERE (doc ->> '$.author.city') = 'city{n}'
