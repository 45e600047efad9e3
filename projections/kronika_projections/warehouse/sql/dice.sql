-- One word for a whole throw.
CREATE MACRO stored.source(sources) AS
CASE
    WHEN sources IS NULL THEN 'called'
    WHEN 'corrected' IN sources THEN 'corrected'
    ELSE sources[1]
END;

CREATE MACRO stored.roller_kind(event) AS
CASE split_part(event, '.', 1) WHEN 'battle' THEN 'army' WHEN 'kingdom' THEN 'kingdom' ELSE 'character' END;

CREATE TABLE stored.dice AS
SELECT
    _move,
    _place,
    _topic AS event,
    throw.roller AS roller,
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
