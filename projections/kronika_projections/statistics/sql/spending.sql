SELECT kingdom, cause, sum(amount) AS amount, count(*)
FROM ledger WHERE {turns} AND cause <> 'opening'
GROUP BY kingdom, cause, {way} ORDER BY kingdom, amount, cause
