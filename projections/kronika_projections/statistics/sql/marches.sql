SELECT army, kingdom, count(*), sum(hexes)::BIGINT AS hexes, sum(points), count(met[1])
FROM marches WHERE {turns} GROUP BY army, kingdom ORDER BY hexes DESC, army
LIMIT {limit}
