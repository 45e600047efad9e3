CREATE MACRO stored.change_of(changes, statistic) AS
coalesce(list_sum([c[2]::BIGINT FOR c IN changes IF c[1] ->> '$' = statistic]), 0)::BIGINT;

CREATE TABLE stored.kingdom_events AS
SELECT
    _move, _place, kingdom, incident.event AS event, incident.since AS since,
    incident.number AS number, coalesce(incident.dangerous, false) AS dangerous,
    nullif(incident.hex, '') AS hex, nullif(place, '') AS place, outcome, goes_on, bp, unrest,
    stored.change_of(changes, 'economy') AS economy,
    stored.change_of(changes, 'loyalty') AS loyalty,
    stored.change_of(changes, 'stability') AS stability,
    stored.change_of(changes, 'fame') AS fame,
    stored.change_of(changes, 'infamy') AS infamy,
    lost, damaged, gained
FROM {incident.tallied};

-- It makes an event's dice known to its kingdom.
CREATE TABLE stored.kingdom_event_dice AS SELECT _move, _place, kingdom FROM {incident.rolled};

CREATE VIEW kingdom_events AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    kingdom,
    event, -- such as `plague`
    since, -- the turn in which it began
    number, -- with `since`, it tells one of a kingdom's events from another
    dangerous,
    hex,
    place, -- the settlement or the leader, as then called
    outcome, -- such as `happened`, `passed`, `partly`, `failed`, `unmet` or `solved`
    goes_on,
    bp, -- gained in this turn; negative for a loss
    unrest,
    economy, -- this and the next four are changes for good
    loyalty,
    stability,
    fame,
    infamy,
    lost, -- buildings, improvements, `hex` and `leader`
    damaged,
    gained
FROM stored.kingdom_events JOIN stored.live USING (_move);
