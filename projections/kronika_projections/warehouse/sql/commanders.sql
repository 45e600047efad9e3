CREATE TABLE stored.commander_posts AS
SELECT _move, _place, army, kingdom, commander, 'appointed' AS change, bonus
FROM {army.commander-appointed}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, commander, 'appointed' AS change, bonus
FROM {commander.command-taken}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, commander, 'left' AS change FROM {commander.command-left}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, commander, 'boon-gained' AS change, boon, battle
FROM {commander.boon-gained}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, commander, 'boon-lost' AS change, boon
FROM {commander.boon-lost};

-- Apart from the rest, because the captor knows of these too.
CREATE TABLE stored.commander_fates AS
SELECT
    _move, _place, army, kingdom, commander, fate AS change, captor, nullif(ransom, 0) AS ransom,
    battle
FROM {commander.fell}
UNION ALL BY NAME
SELECT _move, _place, army, kingdom, commander, 'freed' AS change, captor, ransom
FROM {commander.freed};

-- It lets a kingdom's own dice for a boon into its `rolls`.
CREATE TABLE stored.boon_draws AS
SELECT _move, _place, kingdom FROM {commander.boon-drawn};

CREATE VIEW commander_changes AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    army,
    kingdom,
    nullif(commander, '') AS commander,
    change, -- `appointed`, `left`, `boon-gained`, `boon-lost`, `dead`, `captured`, `escaped` or `freed`
    bonus, -- to Morale checks, when appointed
    boon,
    captor, -- a kingdom
    ransom, -- in BP: asked when captured, paid when freed
    battle
FROM (FROM stored.commander_posts UNION ALL BY NAME FROM stored.commander_fates)
JOIN stored.live USING (_move);
