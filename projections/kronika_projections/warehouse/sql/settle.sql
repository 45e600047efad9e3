-- After a load from operation `first`: which moves stand, and, from position `earliest` on, each
-- move's turn and its place in the game's order.
UPDATE stored.moves m SET voided_by = fate.voided_by
FROM (
    SELECT recorded, position, CASE WHEN arg_max(voided, operation) THEN max(operation) END AS voided_by
    FROM stored.fates WHERE operation >= getvariable('first') GROUP BY ALL
) fate
WHERE m.position >= getvariable('earliest')
    AND m.recorded = fate.recorded AND m.position = fate.position;

UPDATE stored.moves m SET turn = settled.turn, before = settled.before
FROM (
    WITH base AS (
        SELECT
            coalesce(arg_max(coalesce(next_turn, turn), position), 1) AS turn,
            coalesce(max(before + events), 0) AS before
        FROM stored.moves WHERE voided_by IS NULL AND position < getvariable('earliest')
    )
    SELECT
        move,
        coalesce(
            last_value(CASE WHEN voided_by IS NULL THEN next_turn END IGNORE NULLS) OVER earlier,
            base.turn
        ) AS turn,
        base.before + coalesce(sum(CASE WHEN voided_by IS NULL THEN events END) OVER earlier, 0)
            AS before
    FROM stored.moves, base
    WHERE position >= getvariable('earliest')
    WINDOW earlier AS (ORDER BY position RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
) settled
WHERE m.position >= getvariable('earliest') AND m.move = settled.move;
