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

-- A battle's own name may count the battles of an enemy's army, so each gets a new one.
CREATE TABLE fought AS
SELECT battle, 'battle ' || row_number() OVER (ORDER BY min(seq)) AS known_as
FROM cache.battle_armies WHERE kingdom = getvariable('viewer') GROUP BY battle;

CREATE TABLE army_changes AS
SELECT t.* REPLACE (known_as AS battle) FROM cache.army_changes t LEFT JOIN fought USING (battle)
WHERE kingdom = getvariable('viewer');

CREATE TABLE battles AS
SELECT t.* REPLACE (known_as AS battle) FROM cache.battles t JOIN fought USING (battle);

CREATE TABLE battle_armies AS
SELECT t.* REPLACE (known_as AS battle) FROM cache.battle_armies t JOIN fought USING (battle);

CREATE TABLE battle_rounds AS
SELECT t.* REPLACE (known_as AS battle) FROM cache.battle_rounds t JOIN fought USING (battle);

CREATE TABLE attacks AS
SELECT t.* REPLACE (known_as AS battle) FROM cache.attacks t JOIN fought USING (battle);

CREATE TABLE morale_checks AS
SELECT t.* REPLACE (known_as AS battle) FROM cache.morale_checks t JOIN fought USING (battle);

DROP TABLE fought;

CREATE TABLE rolls AS
FROM cache.rolls
WHERE event LIKE 'kingdom.%' AND roller = getvariable('viewer')
    OR event LIKE 'battle.%' AND roller IN (SELECT army FROM armies)
    OR seq IN (SELECT seq FROM attacks UNION ALL SELECT seq FROM morale_checks);
