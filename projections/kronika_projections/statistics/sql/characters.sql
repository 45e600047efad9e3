WITH hurt AS MATERIALIZED (
    SELECT target, attacker, severity FROM wounds WHERE {turns}
), changed AS MATERIALIZED (
    SELECT seq, character, opponent, status, {turns} AS counts
    FROM status_changes WHERE turn <= {last}
), fought AS (
    SELECT
        character, count(*) AS fights, count_if(result = 'won') AS won,
        count_if(result = 'lost') AS lost
    FROM fighters WHERE {turns} GROUP BY ALL
), dealt AS (
    SELECT attacker AS character, count(*) AS dealt FROM hurt GROUP BY ALL
), taken AS (
    SELECT target AS character, count(*) AS taken FROM hurt GROUP BY ALL
), felled AS (
    SELECT opponent AS character, count_if(status IN ('out', 'dead')) AS felled, count(*) AS overcame
    FROM changed WHERE counts AND status IN ('out', 'dead', 'disarmed', 'surrendered') GROUP BY ALL
), fates AS (
    SELECT
        character,
        arg_max(status, seq) AS latest,
        count_if(counts AND status = 'out') AS went_out,
        count_if(counts AND status = 'disarmed') AS disarmed,
        count_if(counts AND status = 'surrendered') AS surrendered,
        count_if(counts AND status = 'fled') AS fled,
        count_if(counts AND status = 'dead') AS died
    FROM changed GROUP BY character
)
SELECT
    character, player, coalesce(latest, 'standing'),
    coalesce(COLUMNS([
        'fights', 'won', 'lost', 'dealt', 'taken', 'felled', 'went_out', 'disarmed', 'surrendered',
        'fled', 'died'
    ]), 0)::BIGINT,
    coalesce(overcame, 0)
FROM (SELECT character, player FROM characters WHERE turn <= {last})
LEFT JOIN fought USING (character)
LEFT JOIN dealt USING (character)
LEFT JOIN taken USING (character)
LEFT JOIN felled USING (character)
LEFT JOIN fates USING (character)
ORDER BY player DESC, dealt DESC NULLS LAST, fights DESC NULLS LAST, character
LIMIT {limit}
