SELECT
    kingdom, event, arg_min(place, seq), min(turn), max(turn), arg_min(operation, seq),
    coalesce(sum(bp), 0)::BIGINT, coalesce(sum(unrest), 0)::BIGINT,
    flatten(list(coalesce(lost, []) ORDER BY seq)), flatten(list(coalesce(damaged, []) ORDER BY seq)),
    sum(COLUMNS(['economy', 'loyalty', 'stability', 'fame', 'infamy']))::BIGINT
FROM kingdom_events WHERE {turns} GROUP BY kingdom, event, since, number ORDER BY min(seq) DESC
