-- One word for a whole throw.
CREATE MACRO stored.source(sources) AS
CASE
    WHEN sources IS NULL THEN 'called'
    WHEN 'corrected' IN sources THEN 'corrected'
    ELSE sources[1]
END;

-- The slot says who throws, but a kingdom makes the checks for its armies outside battles.
CREATE MACRO stored.roller_kind(event, actor, bout) AS
CASE
    WHEN event LIKE 'kingdom.%' OR split_part(actor, '/', 1) IN ('kingdom', 'secret-checks') THEN 'kingdom'
    WHEN actor LIKE 'army/%' THEN if(bout = 0 AND event LIKE 'correction.%', 'kingdom', 'army')
    ELSE 'character'
END;

CREATE TABLE stored.dice AS
SELECT
    _move,
    _place,
    _topic AS event,
    throw.roller AS roller,
    stored.roller_kind(_topic, throw.slot.actor, throw.slot.bout) AS roller_kind,
    throw.slot.purpose AS purpose,
    throw.sides::INTEGER AS sides,
    throw.reroll > 0 AS rerolled,
    unnest(throw.faces)::INTEGER AS face,
    unnest(throw.sources) AS source,
    (throw.first + generate_subscripts(throw.faces, 1))::INTEGER AS die
FROM {throws};

CREATE VIEW rolls AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    roller, -- a character, an army or a kingdom; empty for a loose roll without `--by`
    event, -- what kind of throw, such as `table.rolled`
    purpose, -- what the throw was for
    die, -- which die of the throw, from 1
    sides,
    face,
    source, -- `rolled` by the program, `typed`, or `corrected` by an amendment
    rerolled -- whether `--reroll` asked for fresh dice
FROM stored.dice JOIN stored.live USING (_move);

CREATE VIEW voided_rolls AS
SELECT
    m.turn,
    m.operation,
    m.recorded, -- the operation that wrote this version
    roller,
    event,
    purpose,
    die,
    sides,
    face,
    source,
    rerolled,
    m.voided_by, -- the undo or amendment that took it out
    o.author AS voided_by_author,
    nullif(o.why, '') AS why -- the reason given for that
FROM stored.dice
JOIN stored.played m ON m.move = _move
JOIN stored.operations o ON o.operation = m.voided_by;
