SELECT
    -- The turn from which a campaign under way was joined was never played.
    (SELECT count(*) FROM turns WHERE {turns} AND ended AND turn + 1 IN (SELECT turn FROM turns)),
    (SELECT count(*) FROM rolls WHERE {turns}),
    (SELECT count(DISTINCT (game, fight)) FROM fighters WHERE {turns}),
    (SELECT count(*) FROM wounds WHERE {turns}),
    (SELECT count(*) FROM recruitments WHERE {turns}),
    (SELECT count(DISTINCT battle) FROM battle_armies WHERE {turns}),
    (SELECT coalesce(sum(hexes), 0) FROM marches WHERE {turns}),
    (SELECT coalesce(-sum(amount), 0) FROM ledger WHERE {turns} AND {way} < 0)
