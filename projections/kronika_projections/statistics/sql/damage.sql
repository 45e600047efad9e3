WITH blows AS (
    SELECT
        'wounds' AS unit, attacker AS dealer, target, count(*) AS rolled, count(*) AS lost
    FROM wounds WHERE {turns} GROUP BY ALL
    UNION ALL
    SELECT 'hp', army, target, sum(damage), sum(hp_lost)
    FROM attacks WHERE {turns} AND damage > 0 GROUP BY ALL
    UNION ALL
    SELECT 'hp', NULL, army, sum(damage), -sum(hp_change)
    FROM army_changes WHERE {turns} AND change = 'damaged' AND enemy IS NULL GROUP BY ALL
), sides AS (
    SELECT unit, dealer AS name, rolled AS a, lost AS b, 0 AS c, 0 AS d FROM blows
    UNION ALL
    SELECT unit, target, 0, 0, rolled, lost FROM blows
)
SELECT name, unit, sum(b)::BIGINT AS dealt, sum(d)::BIGINT AS taken, sum(a)::BIGINT, sum(c)::BIGINT
FROM sides WHERE name IS NOT NULL GROUP BY name, unit
QUALIFY row_number() OVER (PARTITION BY unit ORDER BY dealt DESC, taken, name) <= {limit}
ORDER BY unit DESC, dealt DESC, taken, name
