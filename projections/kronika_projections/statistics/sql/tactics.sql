SELECT
    CASE WHEN grouping(tactic) = 0 THEN 'tactic' ELSE 'strategy' END AS kind,
    coalesce(tactic, strategy) AS id,
    count(*),
    count_if(act = 'hit'),
    sum(damage) AS damage,
    sum(greatest(hp_before - hp, 0)),
    count_if(routed)
FROM battle_rounds WHERE {turns} AND phase = 'melee' AND coalesce(kingdom = {viewer}, {viewer} IS NULL)
GROUP BY GROUPING SETS ((tactic), (strategy))
ORDER BY kind, sum(damage - greatest(hp_before - hp, 0)) / count(*) DESC, id
