WITH fought AS (
    SELECT
        army, count(*) AS battles, count_if(result = 'won') AS won, count_if(result = 'lost') AS lost
    FROM battle_armies WHERE {turns} GROUP BY ALL
), dealt AS (
    SELECT army, sum(damage) AS rolled, sum(hp_lost) AS hp_dealt
    FROM attacks WHERE {turns} GROUP BY ALL
), changed AS (
    SELECT
        army,
        any_value(kingdom) AS kingdom,
        arg_max(status, seq) AS status,
        count_if({turns} AND change = 'routed') AS routs,
        sum(damage) FILTER ({turns}) AS taken,
        -sum(hp_change) FILTER ({turns} AND change = 'damaged') AS hp_lost
    FROM army_changes WHERE turn <= {last} GROUP BY army
), marched AS (
    SELECT army, sum(hexes) AS hexes FROM marches WHERE {turns} GROUP BY ALL
), paid AS (
    SELECT about AS army, -sum(amount) AS cost
    FROM ledger WHERE {turns} AND cause IN ('recruitment', 'equipment', 'upkeep', 'arrears')
    GROUP BY ALL
)
SELECT
    army, kingdom, status,
    coalesce(COLUMNS([
        'battles', 'won', 'lost', 'rolled', 'hp_dealt', 'routs', 'taken', 'hp_lost', 'hexes', 'cost'
    ]), 0)::BIGINT
FROM (SELECT army, kingdom, status FROM changed)
LEFT JOIN fought USING (army)
LEFT JOIN dealt USING (army)
LEFT JOIN (SELECT army, routs, taken, hp_lost FROM changed) USING (army)
LEFT JOIN marched USING (army)
LEFT JOIN paid USING (army)
ORDER BY hp_dealt DESC NULLS LAST, battles DESC NULLS LAST, army
LIMIT {limit}
