-- Each part gives: kind, value, who, against whom, where, turn, operation. The earliest wins a tie.
WITH sides AS MATERIALIZED (
    FROM battle_armies WHERE {turns} AND result IS NOT NULL
), strengths AS (
    SELECT
        battle,
        sum(acr) FILTER (result = 'lost') / sum(acr) FILTER (result = 'won') AS odds,
        sum(greatest(hp - hp_left, 0)) AS blood,
        min(seq) AS seq
    FROM sides GROUP BY battle
), notable AS (
    (
        SELECT 'biggest-upset' AS kind, odds AS value, battle
        FROM strengths WHERE odds > 1 ORDER BY odds DESC, seq LIMIT 1
    ) UNION ALL (
        SELECT 'bloodiest-battle', blood, battle
        FROM strengths WHERE blood > 0 ORDER BY blood DESC, seq LIMIT 1
    ) UNION ALL (
        SELECT 'longest-battle', round, battle
        FROM battle_rounds SEMI JOIN strengths USING (battle) ORDER BY round DESC, seq LIMIT 1
    )
), longest AS (
    -- Engagements go on side by side, so a fight is as long as the most rounds that one man fought.
    SELECT game, fight, count(*) AS rounds
    FROM (
        SELECT game, fight, seq, unnest(if(game = 'monastyr', attackers || defenders, [''])) AS who
        FROM rounds WHERE {turns}
    )
    GROUP BY game, fight, who ORDER BY rounds DESC, min(seq) LIMIT 1
)
SELECT
    kind, value,
    list_sort(list(army) FILTER (leads)), list_sort(list(army) FILTER (NOT leads)),
    battle, arg_min(turn, seq), arg_min(operation, seq)
FROM (
    SELECT *, CASE WHEN result = 'drawn' THEN side = 1 ELSE result = 'won' END AS leads
    FROM sides JOIN notable USING (battle)
)
GROUP BY kind, value, battle
UNION ALL
SELECT
    'longest-fight', rounds,
    list_sort(list(DISTINCT character) FILTER (side = 1)), list_sort(list(DISTINCT character) FILTER (side = 2)),
    fight, arg_min(turn, seq), arg_min(operation, seq)
FROM fighters JOIN longest USING (game, fight) GROUP BY fight, rounds
UNION ALL (
    SELECT 'hardest-blow', damage, [army], [target], battle, turn, operation
    FROM attacks WHERE {turns} AND damage > 0 ORDER BY damage DESC, seq LIMIT 1
)
UNION ALL (
    SELECT 'longest-march', hexes, [army], [], origin || ' → ' || destination, turn, operation
    FROM marches WHERE {turns} ORDER BY hexes DESC, seq LIMIT 1
)
UNION ALL (
    SELECT 'dearest-army', cost, [army], [], kingdom, turn, operation
    FROM recruitments WHERE {turns} ORDER BY cost DESC, seq LIMIT 1
)
UNION ALL (
    SELECT 'best-throw', successes, [character], [], fight, turn, operation
    FROM declarations WHERE {turns} AND successes > 0
    ORDER BY successes DESC, seq LIMIT 1
)
UNION ALL (
    SELECT 'friendly-fire', count(*) OVER (), [character], [victim], fight, turn, operation
    FROM stray_shots WHERE {turns} AND friendly ORDER BY seq DESC LIMIT 1
)
