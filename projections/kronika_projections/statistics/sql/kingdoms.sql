WITH by_turn AS (
    SELECT
        kingdom,
        turn,
        arg_max(balance, seq) AS balance,
        sum(amount) FILTER (way > 0) AS income,
        -sum(amount) FILTER (way < 0) AS spending
    FROM (SELECT *, {way} AS way FROM ledger) WHERE turn <= {last} GROUP BY kingdom, turn
), money AS (
    SELECT
        kingdom,
        list(turn ORDER BY turn) AS turns,
        list(balance ORDER BY turn) AS balances,
        sum(income) FILTER ({turns}) AS income,
        sum(spending) FILTER ({turns}) AS spending
    FROM by_turn GROUP BY kingdom
), fought AS (
    SELECT
        kingdom,
        count(*) AS battles,
        count_if(result = 'won') AS won,
        count_if(result = 'lost') AS lost
    FROM (SELECT DISTINCT kingdom, battle, result FROM battle_armies WHERE {turns}) GROUP BY ALL
), lives AS (
    SELECT
        kingdom,
        count_if({turns} AND change = 'recruited') AS recruited,
        count_if({turns} AND change = 'routed') AS routs,
        count_if({turns} AND status = 'destroyed') AS destroyed,
        count_if({turns} AND status = 'deserted') AS deserted,
        -sum(hp_change) FILTER ({turns} AND change = 'damaged') AS hp_lost,
        -- A kept correction may take an army's end back, or tell it again.
        if(bool_or(change = 'corrected'), arg_max(status, seq), NULL) AS corrected_to
    FROM army_changes GROUP BY kingdom, army
), forces AS (
    SELECT
        kingdom,
        sum(recruited) AS recruited,
        sum(routs) AS routs,
        sum(least(destroyed, (corrected_to = 'destroyed')::INTEGER)) AS destroyed,
        sum(least(deserted, (corrected_to = 'deserted')::INTEGER)) AS deserted,
        sum(hp_lost) AS hp_lost
    FROM lives GROUP BY kingdom
), dealt AS (
    SELECT kingdom, sum(hp_lost) AS hp_dealt FROM attacks WHERE {turns} GROUP BY ALL
)
SELECT
    kingdom,
    turns,
    balances,
    (SELECT max(turn) FROM turns WHERE turn <= {last}),
    coalesce(COLUMNS([
        'income', 'spending', 'battles', 'won', 'lost', 'recruited', 'routs', 'destroyed',
        'deserted', 'hp_lost', 'hp_dealt'
    ]), 0)::BIGINT
FROM money
LEFT JOIN fought USING (kingdom)
LEFT JOIN forces USING (kingdom)
LEFT JOIN dealt USING (kingdom)
ORDER BY kingdom
