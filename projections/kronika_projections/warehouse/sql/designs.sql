CREATE TABLE stored.designs AS
SELECT _move, _place, unit, kingdom, 'made' AS how, design.cr AS cr FROM {design.made}
UNION ALL BY NAME
SELECT _move, _place, unit, kingdom, 'met' AS how, design.cr AS cr, army FROM {design.met}
UNION ALL BY NAME SELECT _move, _place, unit, kingdom, 'withdrawn' AS how FROM {design.withdrawn};

CREATE TABLE stored.given_designs AS
SELECT _move, _place, unit, kingdom, 'given' AS how, design.cr AS cr, giver FROM {design.given};

CREATE VIEW designs AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    unit,
    kingdom,
    how, -- `made`, `given`, `met` or `withdrawn`
    cr, -- of one soldier
    giver, -- the kingdom that gave it
    army -- the foreign army that was met
FROM (FROM stored.designs UNION ALL BY NAME FROM stored.given_designs)
JOIN stored.live USING (_move);
