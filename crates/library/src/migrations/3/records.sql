-- JSON: the first fault of the game's text, shortened. The whole of what was left unread is in the PGN.
ALTER TABLE records ADD COLUMN unread TEXT;

-- The games from before this version. Their files may now be read more fully, and PGN is laid out differently, so an
-- import cannot know them by their fingerprints. A game leaves this table when an import has met it again.
CREATE TABLE early_games (
    id              INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    final_fen       TEXT NOT NULL
) STRICT;

INSERT INTO early_games SELECT id, final_fen FROM records;
CREATE INDEX early_games_by_final_fen ON early_games (final_fen);

CREATE INDEX played_records ON records (id) WHERE session IS NOT NULL;

-- Of the built-in engine with settings from the command line, a session kept only a name such as
-- "Riverrook (level 3, 500 nodes)". It now keeps the settings, so they are read from that name this one time.
WITH seats AS (
    SELECT records.id, seat.key AS side, seat.value ->> 'engine' AS name
    FROM records, json_each(iif(json_valid(session), session, NULL)) AS seat
    WHERE session IS NOT NULL AND seat.type = 'object' AND json_remove(seat.value, '$.type', '$.engine') = '{}'
), settings AS (
    SELECT seats.id, side, CASE
        WHEN name = 'Riverrook' THEN ''
        WHEN part.value GLOB 'level [1-9]*' OR part.value GLOB 'depth [1-9]*' THEN ',' || replace(part.value, ' ', '=')
        WHEN part.value GLOB '[1-9]* nodes' THEN ',nodes=' || CAST(part.value AS INTEGER)
        WHEN part.value GLOB '[0-9]* s a move' THEN format(',movetime=%.0f', 1000 * CAST(part.value AS REAL))
    END AS setting
    FROM seats, json_each('[' || replace(json_quote(rtrim(substr(name, 12), ')')), ', ', '", "') || ']') AS part
    WHERE name = 'Riverrook' OR name GLOB 'Riverrook (*)'
), specs AS (
    SELECT id, side, 'engine=riverrook' || group_concat(setting, '') AS spec
    FROM settings GROUP BY id, side HAVING count(setting) = count(*)
)
UPDATE records
SET session = json_set(session, '$.specs', json(known.specs))
FROM (SELECT id, json_group_object(side, spec) AS specs FROM specs GROUP BY id) AS known
WHERE records.id = known.id;
