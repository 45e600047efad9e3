SELECT army, kingdom, count(*), sum(hexes) AS hexes, sum(points), count_if(len(met) > 0)
FROM marches WHERE {turns} GROUP BY army, kingdom ORDER BY hexes DESC, army
