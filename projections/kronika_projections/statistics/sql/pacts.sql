-- Those that were in force at any time within the range.
SELECT
    made, operation, pact, parties, status, ended_in,
    (SELECT count(*) FROM missed_tributes m WHERE m.pact = p.pact AND {turns})
FROM (SELECT * RENAME (turn AS made) FROM pacts) p
WHERE made <= {last} AND coalesce(ended_in >= {first}, true) ORDER BY seq DESC
