WITH sides AS MATERIALIZED (FROM fighters), hurt AS MATERIALIZED (FROM wounds)
SELECT turn, operation, what, others, how
FROM (
    SELECT
        seq, turn, operation, 'fight' AS what,
        (
            SELECT list(character ORDER BY seq, character) FROM sides
            WHERE (game, fight) = (own.game, own.fight) AND side <> own.side
        ) AS others,
        result AS how
    FROM sides own WHERE character = {name}
    UNION ALL SELECT seq, turn, operation, 'dealt', [target], severity FROM hurt WHERE attacker = {name}
    UNION ALL SELECT seq, turn, operation, 'taken', [attacker], severity FROM hurt WHERE target = {name}
    UNION ALL SELECT seq, turn, operation, 'status', [], status FROM status_changes
    WHERE character = {name} AND status <> 'removed'
)
ORDER BY seq
