SELECT turn, operation, hexes, treasury, armies, soldiers, unrest, economy, loyalty, stability, fame, population
FROM kingdom_turns LEFT JOIN kingdom_growth USING (kingdom, turn) LEFT JOIN turns USING (turn)
WHERE kingdom = {name} AND {turns} ORDER BY turn DESC
