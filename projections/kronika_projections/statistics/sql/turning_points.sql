SELECT turn, operation, what, who, others FROM (
    SELECT
        min(seq) AS seq, first_turn AS turn, NULL AS operation, 'conquest' AS what, kingdom AS who,
        list(hex ORDER BY hex) AS others
    FROM hex_holders WHERE gained_by = 'conquest' GROUP BY turn, kingdom
    UNION ALL SELECT seq, turn, operation, 'pact', kingdom, [pact] FROM broken_pacts
    UNION ALL SELECT seq, turn, operation, 'death', character, [] FROM status_changes WHERE status = 'dead'
)
WHERE {turns} ORDER BY seq DESC LIMIT {limit}
