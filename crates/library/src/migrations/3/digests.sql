-- What a report needs of a finished review. It is derived from the review, and goes when that is replaced.
CREATE TABLE digests (
    id              INTEGER PRIMARY KEY REFERENCES reviews ON DELETE CASCADE,
    revision        INTEGER NOT NULL,  -- of the game
    version         INTEGER NOT NULL,  -- of the JSON
    white_puzzles   INTEGER NOT NULL,  -- whether this side's mistakes have been made into puzzles
    black_puzzles   INTEGER NOT NULL,
    digest          TEXT NOT NULL
) STRICT;
