SELECT CASE WHEN source = 'typed' THEN roller END, source, sides, face, count(*)
FROM rolls WHERE {turns} AND source <> 'corrected' GROUP BY ALL
