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
