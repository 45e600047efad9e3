CREATE TABLE stored.spy_reports AS
SELECT _move, _place, kingdom, report.other AS against, report.what AS what, report.treasury AS treasury
FROM {spy.learnt};

CREATE VIEW spy_reports AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    kingdom,
    against, -- the kingdom that was spied on
    what, -- `sheet`, `treasury`, `orders` or `nothing`
    treasury -- if that is what was shown
FROM stored.spy_reports JOIN stored.live USING (_move);

CREATE TABLE stored.secret_checks AS
SELECT
    _move, _place, kingdom, other AS against, attribute,
    throw.faces[1] AS face, throw.sources[1] AS source, total, dc, passed
FROM {spy.checked};

CREATE VIEW secret_checks AS
SELECT
    _before + _place AS seq,
    _turn AS turn,
    _operation AS operation,
    kingdom,
    against, -- another kingdom, if one was named
    attribute, -- `economy`, `loyalty` or `stability`
    face,
    source, -- `rolled`, `typed` or `corrected`
    total,
    dc,
    passed
FROM stored.secret_checks JOIN stored.live USING (_move);
