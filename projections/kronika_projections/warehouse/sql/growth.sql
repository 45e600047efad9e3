CREATE TABLE stored.hex_changes AS
SELECT _move, _place, kingdom, hex, cause, true AS gained FROM {kingdom.hex-gained}
UNION ALL SELECT _move, _place, kingdom, hex, cause, false FROM {kingdom.hex-lost}
UNION ALL SELECT _move, _place, kingdom, unnest(gained), 'correction', true FROM {kingdom.corrected}
UNION ALL SELECT _move, _place, kingdom, unnest(lost), 'correction', false FROM {kingdom.corrected};

CREATE VIEW hex_holders AS
WITH changes AS (
    SELECT
        *, _before + _place AS seq,
        lead(_turn) OVER later AS next_turn, lead(cause) OVER later AS next_cause
    FROM stored.hex_changes JOIN stored.live USING (_move)
    WINDOW later AS (PARTITION BY kingdom, hex ORDER BY _before + _place)
)
SELECT
    seq,
    hex,
    kingdom,
    _turn AS first_turn,
    next_turn AS last_turn, -- null while it is held
    cause AS gained_by, -- such as `claim`, `conquest`, `cession` or `game-master`
    next_cause AS lost_by -- such as `conquest`, `unrest`, `abandonment` or `cut-off`
FROM changes WHERE gained;

CREATE TABLE stored.works AS
SELECT _move, _place, kingdom, hex, settlement, building AS work, 'built' AS change
FROM {kingdom.built}
UNION ALL SELECT _move, _place, kingdom, hex, settlement, building, 'demolished'
FROM {kingdom.demolished}
UNION ALL SELECT _move, _place, kingdom, hex, settlement, old, 'replaced' FROM {town.upgraded}
UNION ALL SELECT _move, _place, kingdom, hex, settlement, building, 'upgraded' FROM {town.upgraded}
UNION ALL SELECT _move, _place, kingdom, hex, settlement, building, 'damaged' FROM {town.damaged}
UNION ALL SELECT _move, _place, kingdom, hex, settlement, building, 'repaired' FROM {town.repaired}
UNION ALL SELECT _move, _place, kingdom, hex, settlement, building, 'destroyed'
FROM {town.destroyed}
UNION ALL SELECT _move, _place, kingdom, hex, NULL, improvement, if(built, 'built', 'demolished')
FROM {kingdom.land-worked};

CREATE VIEW works AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    kingdom,
    hex,
    settlement, -- as it was then called; null for an improvement
    work, -- the building or improvement
    change -- `built`, `demolished`, `upgraded`, `replaced`, `damaged`, `repaired` or `destroyed`
FROM stored.works JOIN stored.live USING (_move);

CREATE TABLE stored.censuses AS
SELECT _move, _place, kingdom, economy, loyalty, stability, fame, infamy, population, upkeep
FROM {kingdom.census-taken};

CREATE VIEW kingdom_growth AS
SELECT
    _turn AS turn,
    kingdom,
    economy,
    loyalty,
    stability,
    fame,
    infamy,
    population,
    upkeep -- its own, without the armies'
FROM stored.censuses JOIN stored.live USING (_move);

CREATE TABLE stored.town_counts AS
SELECT _move, _place, kingdom, unnest(settlements, recursive := true) FROM {kingdom.census-taken};

CREATE VIEW settlement_growth AS
SELECT
    _turn AS turn,
    kingdom,
    hex,
    settlement, -- as it was then called
    size, -- from `small-town` to `metropolis`
    districts,
    lots, -- built
    population,
    base_value, -- in gp
    defence
FROM stored.town_counts JOIN stored.live USING (_move);

CREATE TABLE stored.offices AS
SELECT _move, _place, kingdom, leader.role AS role, leader.person AS person, NULL AS cause
FROM {council.named} WHERE "new"
UNION ALL SELECT _move, _place, kingdom, role, person, cause FROM {council.left};

CREATE VIEW leaders AS
WITH changes AS (
    SELECT
        *, _before + _place AS seq,
        lead(_turn) OVER later AS next_turn, lead(cause) OVER later AS next_cause
    FROM stored.offices JOIN stored.live USING (_move)
    WINDOW later AS (PARTITION BY kingdom, person ORDER BY _before + _place)
)
SELECT
    seq,
    kingdom,
    role,
    person,
    _turn AS first_turn,
    next_turn AS last_turn, -- null while he holds the role
    next_cause AS left_by -- `steps-down`, `new-role` or `death`
FROM changes WHERE cause IS NULL;

CREATE TABLE stored.effects AS
SELECT _move, _place, kingdom, NULL AS army, settlement, 'given' AS change, effect
FROM {effect.kingdom-given}
UNION ALL SELECT _move, _place, kingdom, NULL, settlement, cause, effect FROM {effect.kingdom-ended}
UNION ALL SELECT _move, _place, kingdom, army, NULL, 'given', effect FROM {effect.army-given}
UNION ALL SELECT _move, _place, kingdom, army, NULL, cause, effect FROM {effect.army-ended};

CREATE VIEW lasting_effects AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    kingdom,
    army,
    nullif(settlement, '') AS settlement,
    effect.name AS effect,
    change, -- `given`, `expired` or `lifted`
    effect.until AS last_turn -- null if it lasts until it is lifted
FROM stored.effects JOIN stored.live USING (_move);
