SELECT settlement, turn, size, lots, population, base_value, defence
FROM settlement_growth WHERE kingdom = {name}
QUALIFY {turns} AND (settlement, size, lots, population, base_value, defence) IS DISTINCT FROM
    lag((settlement, size, lots, population, base_value, defence)) OVER (PARTITION BY hex ORDER BY turn)
ORDER BY turn DESC, hex
