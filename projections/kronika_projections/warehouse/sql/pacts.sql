-- A payment stands in both ledgers. A kingdom may know only the payee's entry.
CREATE VIEW payments AS
SELECT
    seq,
    turn,
    operation,
    CASE WHEN amount < 0 THEN kingdom ELSE about END AS payer,
    CASE WHEN amount < 0 THEN about ELSE kingdom END AS payee,
    abs(amount) AS amount, -- in BP
    cause, -- such as `trade`, `tribute` or `conquest`
    CASE cause WHEN 'tribute' THEN reason END AS pact, -- under which a tribute was paid
    correction -- as in `ledger`. A refund is a payment the other way
FROM ledger
WHERE stored.paid_for(cause, kingdom) = 'kingdom' AND about IS NOT NULL
    AND cause <> 'diplomacy' -- the envoys' costs, which the other kingdom does not get
    AND (amount < 0 OR about NOT IN (SELECT kingdom FROM stored.kingdom_changes));

CREATE TABLE stored.pacts AS
SELECT _move, _place, pact, parties, "public", terms
FROM (FROM {pact.made} UNION ALL BY NAME FROM {pact.recorded});

CREATE TABLE stored.pact_endings AS
SELECT _move, _place, pact, parties, "public", how FROM {pact.ended};

CREATE TABLE stored.broken_pacts AS
SELECT _move, _place, pact, parties, "public", kingdom, against FROM {pact.broken};

CREATE VIEW broken_pacts AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    pact,
    kingdom, -- the one that broke it
    against, -- on whom it made war, if that is how
    parties,
    NOT "public" AS secret
FROM stored.broken_pacts JOIN stored.live USING (_move);

CREATE VIEW pacts AS
WITH endings AS (
    SELECT pact, how AS status, _turn AS ended_in, []::VARCHAR[] AS broken_by
    FROM stored.pact_endings JOIN stored.live USING (_move)
    UNION ALL
    SELECT pact, 'broken', min(turn), list(kingdom ORDER BY seq) FROM broken_pacts GROUP BY pact
)
SELECT
    _before + _place AS seq,
    _turn AS turn, -- in which it was made
    _operation AS operation,
    pact,
    parties,
    NOT "public" AS secret,
    coalesce(terms.non_aggression, false) AS non_aggression,
    terms.last_turn AS last_turn, -- that it was made for, if any
    nullif(terms.words, '') AS words,
    coalesce(status, 'in-force') AS status, -- `in-force`, `broken`, `expired` or `ended`
    ended_in,
    coalesce(broken_by, []) AS broken_by
FROM stored.pacts JOIN stored.live USING (_move) LEFT JOIN endings USING (pact);

CREATE TABLE stored.missed_tributes AS
SELECT _move, _place, pact, payer, payee, amount, cause FROM {pact.tribute-missed};

CREATE VIEW missed_tributes AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    pact,
    payer,
    payee,
    amount, -- in BP
    cause -- `funds` or `war`
FROM stored.missed_tributes JOIN stored.live USING (_move);
