WITH by_turn AS (
    SELECT
        kingdom,
        turn,
        arg_max(balance, seq) AS balance,
        sum(amount) FILTER (amount > 0 AND cause <> 'opening') AS income,
        -sum(amount) FILTER (amount < 0 AND cause <> 'opening') AS spending
    FROM ledger WHERE turn <= {last} GROUP BY kingdom, turn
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
), forces AS (
    SELECT
        kingdom,
        count_if(change = 'recruited') AS recruited,
        count_if(change = 'routed') AS routs,
        count_if(status = 'destroyed') AS destroyed,
        count_if(status = 'deserted') AS deserted,
        -sum(hp_change) FILTER (change = 'damaged') AS hp_lost
    FROM army_changes WHERE {turns} GROUP BY ALL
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
