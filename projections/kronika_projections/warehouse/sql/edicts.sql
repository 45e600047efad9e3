CREATE TABLE stored.ties AS
SELECT
    _move, _place, kingdom, other AS partner, tie.level AS tie, cause,
    CASE tie.level
        WHEN 'treaty' THEN coalesce(tie.treaty, 'balanced')
        WHEN 'alliance' THEN coalesce(tie.alliance, 'balanced')
    END AS share
FROM {edict.tie-changed};

CREATE VIEW ties AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    kingdom,
    partner,
    tie, -- `embassy`, `treaty` or `alliance`, from now on; null for none
    share, -- the kingdom's: `balanced`, `greater` or `lesser`
    cause -- `agreed`, `game-master`, `building`, `war`, `left` by the kingdom, or `deserted`
FROM stored.ties JOIN stored.live USING (_move);

CREATE TABLE stored.trade_routes AS
SELECT
    _move, _place, kingdom, route.kind AS kind, route.market AS market,
    nullif(route.kingdom, '') AS partner, route.half_hexes / 2 AS length, what, passes,
    CASE what WHEN 'sent' THEN -route.invested WHEN 'arrived' THEN route.profit END AS bp
FROM (
    SELECT _move, _place, kingdom, route, 'sent' AS what FROM {edict.caravan-sent}
    UNION ALL BY NAME
    SELECT _move, _place, kingdom, route, 'arrived' AS what, passes FROM {edict.caravan-arrived}
    UNION ALL BY NAME
    SELECT _move, _place, kingdom, route, cause AS what FROM {edict.route-ended}
);

-- It makes an edict's dice known to its kingdom.
CREATE TABLE stored.edict_dice AS SELECT _move, _place, kingdom FROM {edict.rolled};

CREATE VIEW trade_routes AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    kingdom,
    kind, -- such as `goods`
    market, -- the foreign settlement, as it was then called
    partner, -- the kingdom that held it
    length,
    what, -- `sent`, `arrived`, or why it ended: `failed`, `expired`, `war` or `lost`
    passes, -- of the three checks on arrival
    coalesce(bp, 0) AS bp -- invested, as a negative number, or earned on arrival
FROM stored.trade_routes JOIN stored.live USING (_move);
