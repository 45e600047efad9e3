-- The battles that the kingdom fought, each with the name that `KnownState.battle_name` gives it.
CREATE TEMP TABLE witnessed AS
SELECT battle AS bout, arg_min(army || '-' || number, (seq, nth)) AS known_as
FROM (
    SELECT
        battle, army, nth, _before + _place AS seq,
        row_number() OVER (PARTITION BY cache.stored.present_name('army', army) ORDER BY seq) AS number
    FROM cache.stored.musters_as_written JOIN cache.stored.live USING (_move)
    WHERE cache.stored.present_name('kingdom', kingdom) = getvariable('viewer')
)
GROUP BY battle;
