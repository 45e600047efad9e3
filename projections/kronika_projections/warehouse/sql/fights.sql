-- A Wstęga fight can end, be taken up again by a hero who fights on, and end once more.
CREATE TABLE stored.fight_marks AS
SELECT _move, _place, 'monastyr' AS game, fight, 'started' AS mark FROM {fight.started}
UNION ALL BY NAME
SELECT _move, _place, 'monastyr' AS game, fight, 'ended' AS mark, winners FROM {fight.ended}
UNION ALL BY NAME
SELECT _move, _place, 'wstega' AS game, fight, 'started' AS mark FROM {clash.started}
UNION ALL BY NAME
SELECT _move, _place, 'wstega' AS game, fight, 'resumed' AS mark FROM {clash.resumed}
UNION ALL BY NAME
SELECT _move, _place, 'wstega' AS game, fight, 'ended' AS mark, winning_side + 1 AS winning_side
FROM {clash.ended};

CREATE TABLE stored.fighters AS
SELECT _move, _place, 'monastyr' AS game, fight, name, side + 1 AS side FROM {fight.entered}
UNION ALL
SELECT _move, _place, 'wstega', fight, f.name, f.side + 1
FROM (
    SELECT _move, _place, fight, unnest(fighters) AS f FROM {clash.started}
    UNION ALL
    SELECT _move, _place, fight, unnest(list_filter(fighters, lambda one: one.name IN names))
    FROM {clash.joined}
);

CREATE TABLE stored.rounds AS
SELECT
    _move, _place, 'monastyr' AS game, fight, nullif(engagement, 0) AS engagement, round, attackers,
    defenders, nullif(lead, '') AS lead, nullif(action, '') AS action, attack, defence, hit, passes
FROM {fight.round-played}
UNION ALL BY NAME
SELECT
    _move, _place, 'wstega' AS game, fight, round, ranking[1].name AS lead,
    list_transform(ranking, lambda one: one.name) AS ranking, len(blows) > 0 AS hit
FROM {clash.settled};

CREATE VIEW rounds AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    game, -- `monastyr` or `wstega`
    fight,
    engagement, -- Monastyr: each counts its own rounds
    round,
    lead, -- the best attacker who fenced; in Wstęga, the highest ranked
    hit, -- whether the lead hit; in Wstęga, whether anyone was wounded
    attackers, -- Monastyr, as are the next five
    defenders,
    action, -- the lead's
    attack, -- the attackers' count, A
    defence, -- the defenders' count, D
    passes, -- whether the initiative did
    ranking -- Wstęga: best first
FROM stored.rounds JOIN stored.live USING (_move);

CREATE VIEW fighters AS
WITH ends AS (
    SELECT game, fight, winners, winning_side
    FROM stored.fight_marks JOIN stored.live USING (_move) WHERE mark <> 'started'
    QUALIFY row_number() OVER (PARTITION BY game, fight ORDER BY _before + _place DESC) = 1
        AND mark = 'ended'
)
SELECT
    _before + _place AS seq,
    _turn AS turn, -- in which the character came in; one who left and came back has two rows
    _operation AS operation,
    game,
    fight,
    name AS character,
    side, -- 1 was named first, 2 second
    CASE
        WHEN ends.fight IS NULL THEN NULL
        WHEN winning_side = side OR name IN winners THEN 'won'
        WHEN winning_side IS NOT NULL OR len(winners) > 0 THEN 'lost'
        ELSE 'drawn'
    END AS result -- of that side: `won`, `lost` or `drawn`; null while the fight lasts
FROM stored.fighters JOIN stored.live USING (_move) LEFT JOIN ends USING (game, fight);

CREATE VIEW fights AS
WITH sides AS (
    SELECT
        game,
        fight,
        list_sort(list(DISTINCT character) FILTER (side = 1)) AS first_side,
        list_sort(list(DISTINCT character) FILTER (side = 2)) AS second_side,
        bool_or(result IS NOT NULL) AS ended,
        any_value(side) FILTER (result = 'won') AS winning_side
    FROM fighters GROUP BY game, fight
), lengths AS (
    SELECT game, fight, count(*) AS rounds FROM rounds GROUP BY game, fight
)
SELECT
    _before + _place AS seq,
    _turn AS turn, -- in which it began
    _operation AS operation,
    game, -- `monastyr` or `wstega`
    fight,
    first_side,
    second_side,
    coalesce(rounds, 0) AS rounds, -- played so far, in all its engagements together
    ended,
    sides.winning_side -- 1 or 2; null if neither
FROM stored.fight_marks JOIN stored.live USING (_move)
LEFT JOIN sides USING (game, fight)
LEFT JOIN lengths USING (game, fight)
WHERE mark = 'started';

CREATE TABLE stored.pools AS
SELECT
    p._move, p._place, fight, nullif(engagement, 0) AS engagement, round, name, p.role, p.action,
    nullif(d.target, '') AS opponent, d.traits, dice, paired, p.target, penalty, skill, successes,
    effective, stored.source(throw.sources) AS source, name IN r.initiative AS initiative
FROM {fight.pool-rolled} p
LEFT JOIN {fight.declared} d USING (_move, fight, engagement, round, name)
LEFT JOIN {fight.round-played} r USING (_move, fight, engagement, round);

CREATE VIEW declarations AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    fight,
    engagement,
    round,
    name AS character,
    role, -- `attacker`, `defender` or `free`
    action,
    opponent AS target, -- if one was named
    traits, -- declared `with`
    dice,
    penalty,
    successes, -- from the dice alone
    effective, -- the count, with automatic successes and the ground
    initiative -- whether the character's side had it afterwards
FROM stored.pools JOIN stored.live USING (_move);

CREATE TABLE stored.tests AS
SELECT
    _move, _place, fight, name, purpose, stored.source(throw.sources) AS source,
    len(throw.faces) AS dice, target, coalesce(skill, 0) AS skill, successes, needed,
    passed
FROM (
    SELECT *, 'endurance' AS purpose FROM {fight.endurance-tested}
    UNION ALL BY NAME
    SELECT *, 'shooting' AS purpose, hit AS passed FROM {fight.shot-tested}
);

CREATE VIEW tests AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    fight,
    name AS character,
    purpose, -- `fencing`, `endurance` or `shooting`
    source, -- `rolled`, `typed`, `corrected`, or `called` where no faces were given
    dice, -- null for an Endurance test that was called out
    paired, -- whether the last die was the better of two
    target, -- what a die had to show at most, after the penalty
    skill,
    successes,
    needed, -- to pass; null for fencing
    passed
FROM (
    SELECT *, 'fencing' AS purpose FROM stored.pools
    UNION ALL BY NAME
    SELECT *, false AS paired FROM stored.tests
) JOIN stored.live USING (_move);

CREATE TABLE stored.stray_shots AS
SELECT _move, _place, fight, name, nullif(victim, '') AS victim, friendly FROM {fight.stray-rolled};

CREATE VIEW stray_shots AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    fight,
    name AS character, -- who missed
    victim, -- the bystander who was hit, if any
    friendly -- whether on the shooter's side
FROM stored.stray_shots JOIN stored.live USING (_move);
