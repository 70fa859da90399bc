CREATE TABLE reviews (
    id              INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    revision        INTEGER NOT NULL,  -- of the game, when this was saved
    white_accuracy  REAL,              -- NULL until the review is done, and for a side that made no move
    black_accuracy  REAL,
    searches        TEXT NOT NULL      -- JSON: the engine's scores and lines, from which the words are derived
) STRICT;

-- A puzzle holds its own position, so it outlives a take-back in its game.
CREATE TABLE puzzles (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id         INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    ply             INTEGER NOT NULL,
    start_fen       TEXT NOT NULL,
    moves           TEXT NOT NULL,     -- from start_fen to fen, in coordinates, separated by spaces
    fen             TEXT NOT NULL,
    played          TEXT NOT NULL,
    answer          TEXT NOT NULL,
    judgement       TEXT NOT NULL,
    -- A deleted puzzle keeps its row, or the next review of its game would bring it back.
    status          TEXT NOT NULL DEFAULT 'unsolved' CHECK (status IN ('unsolved', 'solved', 'deleted')),
    attempts        INTEGER NOT NULL DEFAULT 0,
    tried_at        REAL,              -- Unix seconds
    UNIQUE (game_id, fen)
) STRICT;
