-- A row for each roller and kind of dice. Monastyr's rows list each pool that was thrown.
WITH pools AS (
    SELECT
        character, purpose, source, dice, paired, target, skill, needed, count(*) AS throws,
        sum(coalesce(passed::INTEGER, successes)) AS actual
    FROM tests WHERE {turns} AND dice IS NOT NULL GROUP BY ALL
), sums AS (
    SELECT roller, event, source, sides, count(*) AS dice, sum(face) AS actual
    FROM rolls WHERE {turns} AND event NOT LIKE 'fight.%' GROUP BY ALL
), worth AS (
    SELECT 'battle' AS kind, army AS roller, source, sum(hp_lost - expected_hp_lost) AS worth
    FROM attacks WHERE {turns} GROUP BY ALL
    UNION ALL
    SELECT 'kingdom', kingdom, source, sum(bp - expected_bp)
    FROM kingdom_checks WHERE {turns} GROUP BY ALL
), lines AS (
    SELECT
        purpose AS kind, character AS roller, source, 20 AS sides,
        sum((dice + paired::INTEGER) * throws) AS dice, sum(actual) AS actual,
        -- Sorted, or the last digit of a sum over them would differ from run to run.
        list_sort(list([dice, paired::INTEGER, target, skill, needed, throws])) AS pools
    FROM pools GROUP BY ALL
    UNION ALL BY NAME
    SELECT
        CASE
            WHEN event LIKE 'clash.%' THEN 'wstega'
            WHEN event IN ('battle.attack-rolled', 'battle.morale-checked') THEN 'battle'
            WHEN event = 'kingdom.checked' THEN 'kingdom'
            WHEN event = 'table.rolled' THEN 'loose'
        END AS kind,
        roller, source, sides, sum(dice) AS dice, sum(actual) AS actual
    FROM sums WHERE kind IS NOT NULL GROUP BY ALL
), ranked AS (
    SELECT roller, row_number() OVER (ORDER BY player DESC NULLS LAST, sum(dice) DESC, roller) AS place
    FROM lines LEFT JOIN (SELECT character AS roller, player FROM characters WHERE player) USING (roller)
    GROUP BY roller, player
)
SELECT kind, roller, source, sides, dice, actual, pools, round(worth, 6) -- sums differ by their order
FROM lines JOIN ranked USING (roller) LEFT JOIN worth USING (kind, roller, source)
WHERE place <= {limit} ORDER BY place, sides, source
