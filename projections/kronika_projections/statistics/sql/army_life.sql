WITH sides AS MATERIALIZED (FROM battle_armies)
SELECT turn, operation, change, enemies, result, hp, hp_left
FROM (
    SELECT
        seq, turn, operation, 'battle' AS change, result, hp, hp_left,
        (SELECT list_sort(list(army)) FROM sides WHERE battle = own.battle AND side <> own.side) AS enemies
    FROM sides own WHERE army = {name}
    UNION ALL BY NAME
    SELECT seq, turn, operation, change FROM army_changes WHERE army = {name}
)
ORDER BY seq
