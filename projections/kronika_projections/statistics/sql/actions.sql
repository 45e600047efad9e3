WITH hurt AS MATERIALIZED (
    SELECT fight, engagement, round, attacker, target FROM wounds WHERE {turns} AND game = 'monastyr'
), balances AS (
    SELECT fight, engagement, round, character, sum(dealt) AS dealt, sum(taken) AS taken
    FROM (
        SELECT fight, engagement, round, attacker AS character, 1 AS dealt, 0 AS taken FROM hurt
        UNION ALL
        SELECT fight, engagement, round, target, 0, 1 FROM hurt
    )
    GROUP BY ALL
)
SELECT action, role, count(*), coalesce(sum(dealt), 0), coalesce(sum(taken), 0), count_if(initiative)
FROM declarations LEFT JOIN balances USING (fight, engagement, round, character)
WHERE {turns} AND role <> 'free'
GROUP BY action, role ORDER BY role, coalesce(sum(dealt - taken), 0) / count(*) DESC, action
