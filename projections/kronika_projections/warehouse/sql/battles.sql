CREATE TABLE stored.battle_starts AS
SELECT _move, _place, battle, hex, conditions FROM {battle.started};

CREATE TABLE stored.battle_ends AS
SELECT _move, _place, battle, round, ending, winners FROM {battle.ended};

CREATE TABLE stored.musters AS
SELECT
    _move, _place, battle, a.army AS army, a.kingdom AS kingdom, a.side + 1 AS side,
    a.soldiers AS soldiers, stored.fraction(a.acr) AS acr, a.hp AS hp, nth
FROM (
    SELECT _move, _place, battle, unnest(armies) AS a, generate_subscripts(armies, 1) AS nth
    FROM (FROM {battle.started} UNION ALL BY NAME FROM {battle.armies-arrived})
);

CREATE TABLE stored.survivors AS
SELECT
    _move, battle, a.army AS army, a.hp AS hp_left, a.fate AS fate,
    CASE
        WHEN a.side = winning_side THEN 'won'
        WHEN winning_side IS NULL THEN 'drawn'
        ELSE 'lost'
    END AS result
FROM (
    SELECT
        _move, battle, winners, unnest(armies) AS a,
        list_filter(armies, lambda one: one.army = winners[1])[1].side AS winning_side
    FROM {battle.ended}
);

CREATE TABLE stored.battle_rounds AS
SELECT _move, _place, battle, round, phase, unnest(deeds, recursive := true)
FROM {battle.round-fought};

CREATE VIEW battle_armies AS
SELECT
    _before + _place AS seq,
    _turn AS turn, -- in which it took the field
    _operation AS operation,
    battle,
    army,
    kingdom,
    side, -- 1 was named first, 2 second
    soldiers,
    acr, -- as a number
    hp, -- as it took the field
    hp_left, -- null while the battle lasts, as are the next two
    fate, -- `fighting` if it kept the field, `routed`, `withdrawn` or `destroyed`
    result -- of its side: `won`, `lost` or `drawn`
FROM stored.musters JOIN stored.live USING (_move)
LEFT JOIN (FROM stored.survivors SEMI JOIN stored.live USING (_move)) USING (battle, army);

CREATE VIEW battle_rounds AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    battle,
    round,
    phase, -- `ranged` or `melee`
    army,
    kingdom,
    nullif(strategy, '') AS strategy,
    nullif(tactic, '') AS tactic,
    target,
    act, -- `hit`, `miss`, `potion`, `feint`, `hold`, `off-balance`, `out-of-range`, `afraid` or `ability`
    damage, -- of its attack, as rolled
    hp_before,
    hp, -- after the round
    disobeyed, -- it failed the check for new orders
    routed,
    fate -- `fighting`, `routed`, `withdrawn` or `destroyed`
FROM stored.battle_rounds JOIN stored.live USING (_move);

CREATE VIEW battles AS
WITH sides AS (
    SELECT
        battle,
        list_sort(list(army) FILTER (side = 1)) AS first_side,
        list_sort(list(army) FILTER (side = 2)) AS second_side
    FROM stored.musters JOIN stored.live USING (_move) GROUP BY battle
), ends AS (
    SELECT battle, round, ending, winners
    FROM stored.battle_ends JOIN stored.live USING (_move)
)
SELECT
    _before + _place AS seq,
    _turn AS turn, -- in which it began
    _operation AS operation,
    battle,
    hex,
    conditions,
    first_side,
    second_side,
    round AS rounds, -- null while it lasts, as are the next two
    ending, -- `victory`, `nobody-left`, `stalemate`, `round-limit` or `called-off`
    winners -- the armies that kept the field
FROM stored.battle_starts JOIN stored.live USING (_move)
JOIN sides USING (battle)
LEFT JOIN ends USING (battle);

CREATE TABLE stored.attacks AS
SELECT
    _move, _place, battle, round, purpose, army, kingdom, target, target_kingdom,
    nullif(strategy, '') AS strategy, nullif(tactic, '') AS tactic,
    throw.faces[1] AS face, throw.sources[1] AS source,
    stored.total(om) AS om, stored.total(dv) AS dv, hit, damage, hp_lost,
    coalesce(list_avg(list_transform(damage_by_face, lambda d: least(d, target_hp))), 0)
        AS expected_hp_lost
FROM {battle.attack-rolled};

CREATE VIEW attacks AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    battle,
    round,
    purpose, -- `attack`, `parting`, `ambush`, `siegebreaker` or `last`
    army,
    kingdom,
    target,
    target_kingdom,
    strategy,
    tactic,
    face,
    source, -- `rolled`, `typed` or `corrected`
    om,
    dv,
    hit,
    damage, -- as rolled
    hp_lost, -- by the target, which cannot lose more than it has
    expected_hp_lost -- the mean of that over the twenty faces
FROM stored.attacks JOIN stored.live USING (_move);

CREATE TABLE stored.morale_checks AS
SELECT
    _move, _place, battle, round, purpose, army, kingdom, throw.faces[1] AS face, total,
    list_max(needs) AS needed, passed
FROM {battle.morale-checked};

CREATE VIEW morale_checks AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    battle,
    round,
    purpose, -- `order`, `morale` (against rout), `rally` (a second such), `resist`, `withdraw` or `pursuit`
    army,
    kingdom,
    face,
    total,
    needed, -- null for a pursuer, who sets the mark
    passed
FROM stored.morale_checks JOIN stored.live USING (_move);
CREATE TABLE stored.battle_abilities AS
SELECT _move, _place, battle, round, army, kingdom, 'used' AS what, ability AS name
FROM {battle.ability-used}
UNION ALL BY NAME
SELECT
    _move, _place, battle, round, army, kingdom, 'dice' AS what, ability AS name,
    list_sum(throw.faces)::BIGINT AS damage
FROM {battle.ability-rolled}
UNION ALL BY NAME
SELECT
    _move, _place, battle, round, army, kingdom, 'afflicted' AS what, affliction AS name,
    "by" AS enemy
FROM {battle.army-afflicted}
UNION ALL BY NAME
SELECT _move, _place, battle, round, army, kingdom, 'bled' AS what, affliction AS name, damage
FROM {battle.wounds-bled};

CREATE VIEW battle_abilities AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    battle,
    round,
    army,
    kingdom,
    what, -- it `used` an ability, rolled its `dice`, was `afflicted`, or `bled`
    name, -- of the ability, boon or affliction
    enemy, -- who afflicted it
    damage -- that its dice added, or that it bled
FROM stored.battle_abilities JOIN stored.live USING (_move);
