CREATE TABLE stored.joust_passes AS
SELECT _move, _place, bout AS joust, round, knight, total FROM {joust.rode};

CREATE VIEW joust_passes AS
SELECT _before + _place AS seq, _turn AS turn, _operation AS operation, joust, round, knight, total
FROM stored.joust_passes JOIN stored.live USING (_move);
