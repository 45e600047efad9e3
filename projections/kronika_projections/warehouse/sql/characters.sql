CREATE TABLE stored.characters AS
SELECT _move, _place, name, player, minor, true AS added FROM {character.added}
UNION ALL
SELECT _move, _place, name, player, minor, false FROM {character.corrected};

CREATE TABLE stored.status_changes AS
SELECT
    _move, _place, name, status, before, nullif(cause, '') AS cause, nullif("by", '') AS opponent,
    nullif(fight, '') AS fight, nullif(round, 0) AS round
FROM (
    FROM {character.status-changed}
    UNION ALL BY NAME
    SELECT *, 'standing' AS status, 'out' AS before, 'fight-on' AS cause FROM {character.fought-on}
    UNION ALL BY NAME
    SELECT _move, _place, name, coalesce(status, 'removed') AS status, before, 'correction' AS cause
    FROM {character.corrected} WHERE status IS DISTINCT FROM before
);

CREATE VIEW status_changes AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    name AS character,
    status, -- `standing`, `out`, `dead`, `fled`, `disarmed` or `surrendered`
    before,
    cause, -- a rule's id; null for the game master's entry
    opponent, -- who brought it about
    fight,
    round
FROM stored.status_changes JOIN stored.live USING (_move);

CREATE VIEW characters AS
WITH latest AS (
    SELECT character AS name, arg_max(status, seq) AS status
    FROM (
        SELECT character, status, seq FROM status_changes
        UNION ALL -- one whom a correction removed may be added again
        SELECT name, 'standing', _before + _place
        FROM stored.characters JOIN stored.live USING (_move) WHERE added
    )
    GROUP BY ALL
), entered AS (
    SELECT
        name, min(_before + _place) AS seq, min(_turn) AS turn,
        arg_min_null(_operation, _before + _place) AS operation,
        arg_max(player, _before + _place) AS player, arg_max(minor, _before + _place) AS minor
    FROM stored.characters JOIN stored.live USING (_move) GROUP BY name
)
SELECT
    seq,
    turn, -- in which the character was added
    operation,
    name AS character,
    player, -- whether a player's
    minor,
    status
FROM entered JOIN latest USING (name) WHERE status <> 'removed';

CREATE TABLE stored.wounds AS
SELECT
    _move, _place, game, target, nullif("by", '') AS attacker, severity, nullif(cause, '') AS cause,
    penalty, endured, after AS stamina, nullif(fight, '') AS fight,
    nullif(engagement, 0) AS engagement, nullif(round, 0) AS round
FROM (
    SELECT *, 'monastyr' AS game FROM {character.wounded}
    UNION ALL BY NAME
    SELECT *, 'wstega' AS game FROM {character.stamina-lost}
);

-- An override changes or removes the last wound, so wounds and removals are followed as a stack.
CREATE TABLE stored.wound_overrides AS
SELECT _move, _place, name AS target, after.severity AS severity, after.penalty AS penalty
FROM {character.wound-replaced};

CREATE VIEW wounds AS
WITH overrides AS (
    SELECT _before + _place AS seq, target, severity, coalesce(penalty, 0) AS penalty
    FROM stored.wound_overrides JOIN stored.live USING (_move)
), changes AS (
    SELECT _before + _place AS seq, target, 1 AS step
    FROM stored.wounds JOIN stored.live USING (_move) SEMI JOIN overrides USING (target)
    WHERE game = 'monastyr'
    UNION ALL
    SELECT seq, target, if(severity IS NULL, -1, 0) FROM overrides
), stacked AS (
    SELECT *, sum(step) OVER (PARTITION BY target ORDER BY seq) - least(step, 0) AS depth
    FROM changes
), topmost AS (
    SELECT
        seq,
        max(if(step = 1, seq, NULL)) OVER (PARTITION BY target, depth ORDER BY seq) AS wound
    FROM stacked
), overridden AS (
    SELECT
        wound,
        last(severity ORDER BY seq) AS new_severity,
        last(penalty ORDER BY seq) AS new_penalty
    FROM overrides JOIN topmost USING (seq) GROUP BY wound
)
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    game, -- `monastyr` or `wstega`
    fight,
    engagement,
    round,
    target,
    attacker,
    coalesce(new_severity, severity) AS severity, -- Monastyr: `scratch`, `light`, `heavy` or `mortal`
    cause, -- a rule's id
    endured, -- Monastyr: whether the Endurance test passed
    coalesce(new_penalty, penalty) AS penalty, -- Monastyr: of this wound alone
    stamina -- Wstęga: what is left, each wound taking 1
FROM stored.wounds JOIN stored.live USING (_move)
LEFT JOIN overridden ON wound = _before + _place
WHERE wound IS NULL OR new_severity IS NOT NULL;
