CREATE TABLE stored.duties AS
SELECT
    _move, _place, army, kingdom, duty.task AS duty, coalesce(duty.hexes, []) AS hexes,
    nullif(duty.leader, '') AS leader
FROM {march.duty-assigned};

CREATE VIEW duties AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    army,
    kingdom,
    duty, -- `patrol`, `guard` or `follow`
    hexes, -- the round, or the post
    leader -- the army to follow, by the name that was given
FROM stored.duties JOIN stored.live USING (_move);

CREATE TABLE stored.kingdom_modes AS
SELECT _move, _place, kingdom, mode FROM {kingdom.mode-changed};

CREATE VIEW kingdom_modes AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    kingdom,
    mode -- `player`, `game-master` or `dormant`
FROM stored.kingdom_modes JOIN stored.live USING (_move);
