-- What the kingdom in the variable `viewer` may know. A view that is not granted here is empty.
CREATE TABLE turns AS FROM cache.turns;

CREATE TABLE ledger AS FROM cache.ledger WHERE kingdom = getvariable('viewer');

CREATE TABLE kingdom_checks AS FROM cache.kingdom_checks WHERE kingdom = getvariable('viewer');

CREATE TABLE kingdom_turns AS
FROM cache.kingdom_turns WHERE kingdom = getvariable('viewer') ORDER BY turn;

CREATE TABLE recruitments AS FROM cache.recruitments WHERE kingdom = getvariable('viewer');

CREATE TABLE marches AS FROM cache.marches WHERE kingdom = getvariable('viewer');

CREATE TABLE armies AS FROM cache.armies WHERE kingdom = getvariable('viewer');

CREATE TABLE army_turns AS
FROM cache.army_turns WHERE kingdom = getvariable('viewer') ORDER BY turn, army;

