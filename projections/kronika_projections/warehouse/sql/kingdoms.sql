-- The kind of thing that a payment's `about` names. A settlement is known within its kingdom.
CREATE MACRO stored.paid_for(cause, kingdom) AS
CASE
    WHEN cause IN ('trade', 'diplomacy', 'tribute', 'conquest', 'ransom') THEN 'kingdom'
    WHEN cause IN ('settlement', 'building')
        THEN 'settlement of ' || stored.present_name('kingdom', kingdom)
    WHEN cause IN ('recruitment', 'equipment', 'upkeep', 'arrears') THEN 'army'
END;

CREATE TABLE stored.ledger AS
SELECT
    _move, _place, kingdom, amount, balance, cause,
    nullif(about, '') AS about, nullif(reason, '') AS reason,
    CASE held WHEN true THEN 'held' WHEN false THEN 'booked' END AS correction
FROM (FROM {kingdom.treasury-changed} UNION ALL BY NAME FROM {kingdom.treasury-corrected});

CREATE VIEW ledger AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    kingdom,
    amount, -- in BP; negative for a payment
    balance, -- the treasury after it
    cause, -- such as `opening`, `income`, `taxes`, `recruitment`, `upkeep` or `building`
    about, -- the army, hex, settlement or other kingdom concerned
    reason, -- the game master's words, or the pact under which a tribute was paid
    correction -- `booked` by a kept amendment, or `held` as published until then; else null
FROM stored.ledger JOIN stored.live USING (_move);

CREATE TABLE stored.kingdom_checks AS
SELECT
    _move, _place, kingdom, attribute, purpose, nullif(about, '') AS about,
    throw.faces[1] AS face, throw.sources[1] AS source, total, dc, passed,
    coalesce(bp_by_face[throw.faces[1]], 0) AS bp, coalesce(list_avg(bp_by_face), 0) AS expected_bp
FROM {kingdom.checked};

CREATE VIEW kingdom_checks AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    kingdom,
    attribute, -- `economy`, `loyalty` or `stability`
    purpose, -- such as `stability`, `taxes`, `recovery` or `tactic`
    about, -- the army that it was made for
    face,
    source, -- `rolled`, `typed` or `corrected`
    total,
    dc,
    passed,
    bp, -- what it brought in
    expected_bp -- the mean of that over the twenty faces
FROM stored.kingdom_checks JOIN stored.live USING (_move);

CREATE TABLE stored.kingdom_changes AS
SELECT _move, _place, kingdom, unrest, 0 AS hexes FROM {kingdom.added}
UNION ALL BY NAME SELECT _move, _place, kingdom, unrest FROM {kingdom.unrest-changed}
UNION ALL BY NAME
SELECT _move, _place, kingdom, unrest, len(gained) - len(lost) AS hexes FROM {kingdom.corrected}
UNION ALL BY NAME SELECT _move, _place, kingdom, 1 AS hexes FROM {kingdom.hex-gained}
UNION ALL BY NAME SELECT _move, _place, kingdom, -1 AS hexes FROM {kingdom.hex-lost};

CREATE VIEW kingdom_turns AS
WITH changes AS (
    SELECT kingdom, _turn AS turn, arg_max(unrest, _before + _place) AS unrest, sum(hexes) AS hexes
    FROM stored.kingdom_changes JOIN stored.live USING (_move) GROUP BY ALL
), money AS (
    SELECT
        kingdom,
        turn,
        sum(amount) AS net,
        sum(amount) FILTER (amount > 0 AND cause <> 'opening') AS income,
        -sum(amount) FILTER (amount < 0 AND cause <> 'opening') AS spending
    FROM ledger GROUP BY ALL
), forces AS (
    SELECT kingdom, turn, count(*) AS armies, sum(soldiers) AS soldiers, sum(hp) AS hp
    FROM army_turns WHERE status NOT IN ('destroyed', 'deserted', 'disbanded') GROUP BY ALL
), lives AS (
    SELECT kingdom, turn
    FROM (SELECT kingdom, min(turn) AS founded FROM changes GROUP BY ALL)
    JOIN turns ON turn >= founded
)
SELECT
    turn,
    kingdom,
    coalesce(income, 0)::BIGINT AS income, -- all that came in, but the opening balance
    coalesce(spending, 0)::BIGINT AS spending, -- all that went out, as a positive number
    coalesce(sum(net) OVER so_far, 0)::BIGINT AS treasury,
    last_value(unrest IGNORE NULLS) OVER so_far AS unrest,
    (sum(hexes) OVER so_far)::BIGINT AS hexes, -- held
    coalesce(armies, 0) AS armies, -- in service
    coalesce(soldiers, 0)::BIGINT AS soldiers, -- in those armies
    coalesce(hp, 0)::BIGINT AS hp -- of those armies
FROM lives
LEFT JOIN changes USING (kingdom, turn)
LEFT JOIN money USING (kingdom, turn)
LEFT JOIN forces USING (kingdom, turn)
WINDOW so_far AS (PARTITION BY kingdom ORDER BY turn);
