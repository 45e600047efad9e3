CREATE MACRO stored.total(trace) AS
coalesce(list_sum(list_transform(trace, lambda term: term.value)), 0)::BIGINT;

CREATE MACRO stored.fraction(text) AS
split_part(text, '/', 1)::DOUBLE / coalesce(try_cast(split_part(text, '/', 2) AS DOUBLE), 1);

CREATE TABLE stored.armies AS
SELECT
    _move, _place, army, kingdom, unit, troops.soldiers AS soldiers, troops.cr AS cr, acr, max_hp,
    stored.total(om) AS om, stored.total(dv) AS dv, stored.total(upkeep) AS upkeep,
    list_transform(troops.resources, lambda pair: pair[1] ->> '$') AS resources,
    elite, mercenary, hex, cost
FROM (FROM {army.recruited} UNION ALL BY NAME FROM {army.added})
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, troops.soldiers AS soldiers, acr, max_hp FROM {army.reorganised}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, soldiers, acr, max_hp FROM {army.corrected};

CREATE VIEW recruitments AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    army,
    kingdom,
    unit, -- its unit type
    soldiers,
    cr, -- a soldier's, as text: `3`, `1/3`
    acr, -- as text
    max_hp AS hp,
    om,
    dv,
    upkeep,
    resources,
    elite,
    mercenary,
    hex,
    cost -- in BP
FROM stored.armies JOIN stored.live USING (_move) WHERE cost IS NOT NULL;

-- A null stands for no change, so an army that is taken off the map gets the hex ''.
CREATE TABLE stored.army_changes AS
SELECT _move, _place, army, kingdom, 'recruited' AS change, hp, morale, hex, 'mustering' AS status
FROM {army.recruited}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'added' AS change, hp, morale, hex, 'ready' AS status
FROM {army.added}
UNION ALL BY NAME
SELECT
    _move, _place, army, kingdom, 'damaged' AS change, after AS hp, cause, "by" AS enemy, battle,
    damage, after - before AS hp_change
FROM {army.damaged}
UNION ALL BY NAME
SELECT
    _move, _place, army, kingdom, 'healed' AS change, after AS hp, cause, battle,
    after - before AS hp_change
FROM {army.healed}
UNION ALL BY NAME
SELECT
    _move, _place, army, kingdom, 'healed' AS change, after AS hp, battle,
    coalesce(nullif(split_part(trace[1].detail, '|', 1), ''), 'rally') AS cause, after - before AS hp_change
FROM {army.mended}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'reorganised' AS change, cause, hp, morale
FROM {army.reorganised}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'disbanded' AS change, 'merge' AS cause, 'disbanded' AS status
FROM {army.absorbed}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'captured' AS change, "by" AS enemy, battle
FROM {army.captured}
UNION ALL BY NAME
SELECT
    _move, _place, army, kingdom, CASE building WHEN '' THEN 'called-out' ELSE 'reserve' END AS change,
    nullif(building, '') AS cause
FROM {army.reserve-changed}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'diseased' AS change, battle FROM {army.infected}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'cured' AS change FROM {army.disease-changed} WHERE penalty IS NULL
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'strength' AS change, after AS hp, after - before AS hp_change
FROM {army.strength-changed}
UNION ALL BY NAME
SELECT
    _move, _place, army, kingdom, 'morale' AS change, after AS morale, trace[1].rule AS cause, battle
FROM {army.morale-changed}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'moved' AS change, path[-1] AS hex, cause FROM {army.moved}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'routed' AS change, 'routed' AS status, battle
FROM {army.routed}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'destroyed' AS change, 'destroyed' AS status, 0 AS hp, battle
FROM {army.destroyed}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'deserted' AS change, 'deserted' AS status FROM {army.deserted}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'disbanded' AS change, 'disbanded' AS status
FROM {army.disbanded}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'readied' AS change, 'ready' AS status FROM {army.readied}
UNION ALL BY NAME
SELECT
    _move, _place, army, kingdom, 'overridden' AS change,
    CASE WHEN statistic = 'hp' THEN after END AS hp,
    CASE WHEN statistic = 'hp' THEN after - before END AS hp_change,
    CASE WHEN statistic = 'morale' THEN after END AS morale
FROM {army.number-overridden} WHERE statistic IN ('hp', 'morale')
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, 'overridden' AS change, coalesce(after, '') AS hex
FROM {army.place-overridden}
UNION ALL BY NAME
SELECT
    _move, _place, army, kingdom, 'overridden' AS change, after AS status,
    CASE WHEN after = 'destroyed' THEN 0 END AS hp
FROM {army.status-overridden}
UNION ALL BY NAME
SELECT
    _move, _place, army, kingdom, 'corrected' AS change, coalesce(status, 'removed') AS status, hp,
    morale, coalesce(hex, '') AS hex
FROM {army.corrected};

CREATE VIEW army_changes AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    army,
    kingdom,
    change, -- such as `recruited`, `damaged`, `healed`, `morale`, `moved`, `routed` or `deserted`
    cause,
    enemy, -- the army that dealt the damage
    battle,
    damage, -- as rolled, which may be more than the HP lost
    hp_change,
    hp, -- the new value; null if unchanged, as are the next three
    morale,
    hex,
    status
FROM stored.army_changes JOIN stored.live USING (_move);

-- A kept correction may change what an army is, and whom it serves, from then on.
CREATE VIEW stored.army_designs AS
SELECT
    _before + _place AS seq, _turn AS turn, _operation AS operation, army, kingdom, soldiers, acr,
    max_hp
FROM stored.armies JOIN stored.live USING (_move);

CREATE VIEW armies AS
WITH latest AS (
    SELECT
        army, arg_max(status, seq) AS status, arg_max(hp, seq) AS hp, arg_max(morale, seq) AS morale,
        arg_max(hex, seq) AS hex
    FROM army_changes GROUP BY army
), designs AS (
    SELECT
        army, min(seq) AS formed, min(turn) AS turn, arg_min_null(operation, seq) AS operation,
        arg_max_null(kingdom, seq) AS kingdom, arg_max(soldiers, seq) AS soldiers,
        arg_max(acr, seq) AS acr, arg_max(max_hp, seq) AS max_hp
    FROM stored.army_designs GROUP BY army
)
SELECT
    formed AS seq,
    turn, -- in which it was recruited or added
    operation,
    army,
    kingdom,
    soldiers,
    acr, -- when formed or corrected, as text
    max_hp, -- when formed or corrected
    status, -- `mustering`, `ready`, `routed`, `destroyed`, `deserted` or `disbanded`
    hp,
    morale,
    nullif(latest.hex, '') AS hex
FROM designs JOIN latest USING (army) WHERE status <> 'removed';

CREATE VIEW army_turns AS
WITH changed AS (
    SELECT
        army, turn, arg_max(status, seq) AS status, arg_max(hp, seq) AS hp,
        arg_max(morale, seq) AS morale, arg_max(hex, seq) AS hex
    FROM army_changes GROUP BY army, turn
), designs AS (
    SELECT army, turn, arg_max(struct_pack(kingdom, soldiers), seq) AS design
    FROM stored.army_designs GROUP BY ALL
), spans AS (
    SELECT
        army,
        turn AS since,
        lead(turn) OVER so_far AS next,
        last_value(status IGNORE NULLS) OVER so_far AS status,
        last_value(hp IGNORE NULLS) OVER so_far AS hp,
        last_value(morale IGNORE NULLS) OVER so_far AS morale,
        last_value(hex IGNORE NULLS) OVER so_far AS hex,
        last_value(design IGNORE NULLS) OVER so_far AS design
    FROM changed LEFT JOIN designs USING (army, turn)
    WINDOW so_far AS (PARTITION BY army ORDER BY turn)
)
SELECT
    turn,
    army,
    design.kingdom AS kingdom,
    design.soldiers AS soldiers,
    status, -- an army's last row is of the turn in which it was lost
    hp,
    morale,
    nullif(spans.hex, '') AS hex
FROM spans
JOIN turns ON turn >= since AND turn < CASE
    WHEN status IN ('destroyed', 'deserted', 'disbanded') THEN since + 1
    ELSE coalesce(next, 2147483647)
END
WHERE status <> 'removed' AND design IS NOT NULL;

CREATE TABLE stored.marches AS
SELECT
    _move, _place, army, kingdom, cause, path, len(path) - 1 AS hexes, half_points / 2 AS points,
    met, len(waypoints) > 0 AS goes_on
FROM {army.moved};

CREATE VIEW marches AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    army,
    kingdom,
    path[1] AS origin,
    path[-1] AS destination, -- where it stood when the turn's march was over
    path, -- with both ends
    hexes, -- entered
    points, -- of movement spent
    met, -- the enemies who ended the march
    goes_on -- whether it continues next turn
FROM stored.marches JOIN stored.live USING (_move) WHERE cause = 'march';
