-- What players.py needs before it runs every view again, on the rows that `viewer` may know.
CREATE VIEW turns AS SELECT * REPLACE (NULL::INTEGER AS operation) FROM cache.turns;

-- Operations' numbers count everyone's play, under whatever name a view gives them.
CREATE VIEW stored.live AS SELECT * REPLACE (NULL::INTEGER AS _operation) FROM cache.stored.live;
