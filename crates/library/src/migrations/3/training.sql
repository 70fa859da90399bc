-- What an owner has chosen to train: a collection, a game or an ending. Their mistakes need no deck.
CREATE TABLE decks (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    owner           TEXT NOT NULL,
    kind            TEXT NOT NULL,     -- 'problem', 'repertoire' or 'ending'
    collection      INTEGER REFERENCES collections ON DELETE CASCADE,
    game            INTEGER REFERENCES games ON DELETE CASCADE,
    ending          INTEGER,
    side            TEXT               -- of a repertoire
) STRICT;

CREATE INDEX decks_by_owner ON decks (owner);
CREATE INDEX decks_by_collection ON decks (collection);
CREATE INDEX decks_by_game ON decks (game);

-- One that has been tried outlives its decks, so that it comes back with its schedule. Days count from 1970.
CREATE TABLE exercises (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    owner           TEXT NOT NULL,
    kind            TEXT NOT NULL,
    game            TEXT NOT NULL,
    -- By kind: the puzzle's id, the game's id, the lesser key of the position and its mirror image, the ending's number.
    subject         INTEGER NOT NULL,
    attempts        INTEGER NOT NULL DEFAULT 0,
    -- The rest is NULL until the first attempt.
    tried_at        REAL,              -- Unix seconds
    is_solved       INTEGER,           -- at the latest attempt
    first_day       INTEGER,
    last_day        INTEGER,
    interval        INTEGER,
    stability       REAL,
    difficulty      REAL,
    UNIQUE (owner, kind, subject, game)
) STRICT;

-- The games of each deck as they were last read. The next two tables are derived from them.
CREATE TABLE deck_games (
    deck            INTEGER NOT NULL REFERENCES decks ON DELETE CASCADE,
    game            INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    revision        INTEGER NOT NULL,
    place           INTEGER NOT NULL,
    PRIMARY KEY (deck, game)
) STRICT, WITHOUT ROWID;

CREATE INDEX deck_games_by_game ON deck_games (game);

CREATE TABLE deck_exercises (
    deck            INTEGER NOT NULL REFERENCES decks ON DELETE CASCADE,
    game            INTEGER,           -- NULL for an ending
    place           INTEGER NOT NULL,  -- the game's; a game's own exercises are in the order of their rows
    exercise        INTEGER NOT NULL REFERENCES exercises ON DELETE CASCADE,
    FOREIGN KEY (deck, game) REFERENCES deck_games ON DELETE CASCADE
) STRICT;

CREATE INDEX deck_exercises_by_game ON deck_exercises (deck, game);
CREATE INDEX deck_exercises_by_exercise ON deck_exercises (exercise);

-- The moves of both sides.
CREATE TABLE repertoire_moves (
    deck            INTEGER NOT NULL,
    game            INTEGER NOT NULL,
    key             INTEGER NOT NULL,
    move            INTEGER NOT NULL,
    FOREIGN KEY (deck, game) REFERENCES deck_games ON DELETE CASCADE
) STRICT;

CREATE INDEX repertoire_moves_by_game ON repertoire_moves (deck, game);
CREATE INDEX repertoire_moves_by_key ON repertoire_moves (key, deck);

-- Only an exercise's first attempt of a day counts here.
CREATE TABLE training_days (
    owner           TEXT NOT NULL,
    day             INTEGER NOT NULL,
    tried           INTEGER NOT NULL,
    solved          INTEGER NOT NULL,
    PRIMARY KEY (owner, day)
) STRICT, WITHOUT ROWID;

CREATE TABLE training_settings (
    owner           TEXT PRIMARY KEY,
    new_per_day     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

INSERT INTO exercises (owner, kind, game, subject, attempts)
SELECT owner, 'mistake', game, puzzles.id, attempts FROM puzzles JOIN games ON games.id = game_id ORDER BY puzzles.id;

-- A puzzle's latest attempt becomes its first review, with the values that FSRS gives to a first success or failure.
UPDATE exercises
SET (tried_at, is_solved, first_day, last_day, interval, stability, difficulty) =
    (tried.at, won, day, day, iif(won, 3, 1), iif(won, 3.1262, 0.4072), iif(won, 5.3146, 7.2102))
FROM (SELECT id AS puzzle, tried_at AS at, status = 'solved' AS won, CAST(tried_at / 86400 AS INTEGER) AS day
      FROM puzzles WHERE tried_at IS NOT NULL) AS tried
WHERE subject = puzzle;

CREATE TRIGGER puzzle_added AFTER INSERT ON puzzles BEGIN
    INSERT INTO exercises (owner, kind, game, subject) SELECT owner, 'mistake', game, new.id FROM games WHERE id = new.game_id;
END;
