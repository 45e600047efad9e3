-- The log's own bookkeeping. Every other stored row names its `_move` and its `_place` in that
-- move, and is never changed: an undo or an amendment updates `stored.moves` alone.
CREATE SCHEMA stored;

-- The variable `names` maps former names, such as `army/Spears`, to the present ones.
CREATE MACRO stored.present_name(kind, name) AS
CASE
    WHEN getvariable('names') IS NULL THEN name
    ELSE coalesce((getvariable('names')::MAP(VARCHAR, VARCHAR))[kind || '/' || name], name)
END;

CREATE TABLE stored.head (fingerprint VARCHAR, operation INTEGER, hash VARCHAR);

CREATE TABLE stored.operations AS
SELECT * REPLACE (try_cast(time[:19] AS TIMESTAMP) AS time) FROM {operations} WHERE operation > 0;

CREATE TABLE stored.fates AS
FROM {fates};

-- settle.sql fills in `voided_by`, `turn` and `before` (how many live events precede the move).
CREATE TABLE stored.moves AS
SELECT
    m.*,
    CASE WHEN position & 4294967295 = 0 THEN position >> 32 ELSE position & 4294967295 END::INTEGER
        AS operation,
    next_turn::INTEGER AS next_turn,
    NULL::INTEGER AS voided_by,
    NULL::INTEGER AS turn,
    NULL::INTEGER AS before
FROM {moves} m
LEFT JOIN (
    SELECT _move, arg_max(turn, _place) AS next_turn
    FROM (
        SELECT _move, _place, turn + 1 AS turn FROM {turn.ended}
        UNION ALL
        SELECT _move, _place, turn FROM {turn.set}
    )
    GROUP BY _move
) ON _move = move
ORDER BY move;

-- The variable `until` is the position that --at names.
CREATE VIEW stored.played AS
FROM stored.moves WHERE position <= coalesce(getvariable('until'), 9223372036854775807);

CREATE VIEW stored.live AS
SELECT move AS _move, before AS _before, turn AS _turn, operation AS _operation
FROM stored.played WHERE voided_by IS NULL;

CREATE VIEW turns AS
WITH last AS (
    SELECT coalesce(arg_max(next_turn, position), 1) AS turn
    FROM stored.played WHERE voided_by IS NULL AND next_turn IS NOT NULL
), ends AS (
    SELECT turn, max(operation) FILTER (next_turn IS NOT NULL) AS operation
    FROM stored.played WHERE voided_by IS NULL GROUP BY turn
)
SELECT
    turn,
    operation, -- the one that ended it
    turn IS DISTINCT FROM (SELECT turn FROM last) AS ended -- false for the present turn
FROM last FULL JOIN ends USING (turn);

CREATE VIEW commands AS
SELECT
    turn,
    operation,
    recorded, -- the operation that wrote this version: an amendment, if it differs
    command, -- such as `army.recruit`
    line, -- as it was typed
    events, -- how many it wrote
    voided_by -- the undo or amendment that took it out; null while it stands
FROM stored.played;

CREATE VIEW operations AS
WITH known AS (
    FROM stored.operations WHERE operation <= coalesce(getvariable('until') >> 32, 2147483647)
), reverts AS (
    SELECT operation AS taker, kind, unnest(concerns) AS target
    FROM stored.operations WHERE kind IN ('undo', 'redo')
), newest AS (
    SELECT target, max(taker) AS taker FROM reverts GROUP BY target
), undone AS (
    FROM newest WHERE taker NOT IN (SELECT target FROM reverts WHERE kind = 'redo')
)
SELECT
    o.operation, -- its number
    m.turn, -- null for an undo, a redo or an amendment
    o.kind, -- `play`, `undo`, `redo` or `amend`
    o.time, -- on the writer's clock
    o.author,
    coalesce(m.line, nullif(o.line, '')) AS line, -- as it was typed
    nullif(o.label, '') AS label,
    nullif(o.why, '') AS why, -- the reason given
    o.concerns, -- the operations that it undid, redid or amended
    undone.taker AS undone_by -- the operation that took it back; null while it stands
FROM known o
LEFT JOIN stored.moves m ON m.recorded = o.operation AND o.kind = 'play'
LEFT JOIN undone ON undone.target = o.operation;
