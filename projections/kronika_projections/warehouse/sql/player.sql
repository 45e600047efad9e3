-- What players.py needs before it runs every view again, on the rows that `viewer` may know.
CREATE TABLE turns AS FROM cache.turns;

-- Operations' numbers count everyone's play, under whatever name a view gives them.
CREATE VIEW stored.live AS SELECT * REPLACE (NULL::INTEGER AS _operation) FROM cache.stored.live;

-- The battles that the kingdom fought, each with the name that `KnownState.battle_name` gives it.
CREATE TABLE stored.witnessed AS
SELECT battle AS bout, arg_min(army || '-' || number, (seq, nth)) AS known_as
FROM (
    SELECT
        battle, army, nth, _before + _place AS seq,
        row_number() OVER (PARTITION BY cache.stored.present_name('army', army) ORDER BY seq) AS number
    FROM cache.stored.musters_as_written JOIN stored.live USING (_move)
    WHERE cache.stored.present_name('kingdom', kingdom) = getvariable('viewer')
)
GROUP BY battle;
