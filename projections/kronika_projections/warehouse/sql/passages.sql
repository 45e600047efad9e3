CREATE TABLE stored.passages AS
SELECT _move, _place, passage, open FROM {hex.passage-set};

CREATE TABLE stored.charted_passages AS
SELECT _move, _place, kingdom, unnest(found) AS passage, true AS open FROM {fog.passages-charted}
UNION ALL SELECT _move, _place, kingdom, unnest(gone), false FROM {fog.passages-charted};

CREATE VIEW passages AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    kingdom, -- the one that learnt of it; null where the game master opened or closed it
    passage.first AS first_hex,
    passage.second AS second_hex,
    coalesce(passage.hidden, false) AS hidden,
    open -- false when it was closed, or found to be
FROM (FROM stored.passages UNION ALL BY NAME FROM stored.charted_passages)
JOIN stored.live USING (_move);
