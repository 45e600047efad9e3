SELECT kingdom, cause, sum(amount) AS amount, count(*)
FROM ledger WHERE {turns} AND cause <> 'opening'
GROUP BY kingdom, cause, sign(amount) ORDER BY kingdom, amount, cause
