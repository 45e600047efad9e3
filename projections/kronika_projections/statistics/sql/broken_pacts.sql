SELECT turn, operation, kingdom, pact, against FROM broken_pacts WHERE {turns} ORDER BY seq DESC
