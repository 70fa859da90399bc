-- What a search looks at. The moves are kept apart, so that a scan of this table reads little.
CREATE TABLE games (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    owner           TEXT NOT NULL,     -- '' at home, else a visitor's cookie
    revision        INTEGER NOT NULL,
    changed_at      INTEGER NOT NULL,  -- Unix seconds
    -- 'unstarted' is a game begun here in which nobody has moved.
    status          TEXT NOT NULL CHECK (status IN ('listed', 'unstarted', 'deleted')),
    game            TEXT NOT NULL,
    result          TEXT NOT NULL,
    date            TEXT,              -- YYYY, YYYY-MM or YYYY-MM-DD
    players_folded  TEXT NOT NULL,     -- both names, without case or accents
    opening_folded  TEXT NOT NULL,
    fingerprint     INTEGER NOT NULL   -- of the PGN
) STRICT;

CREATE INDEX games_by_owner ON games (owner) WHERE owner <> '';
CREATE INDEX games_by_fingerprint ON games (fingerprint);
CREATE INDEX games_to_purge ON games (changed_at) WHERE status <> 'listed';

CREATE TABLE records (
    id              INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    white           TEXT NOT NULL,
    black           TEXT NOT NULL,
    event           TEXT,
    opening_code    TEXT,
    opening_name    TEXT,
    opening_zh      TEXT,
    opening_vi      TEXT,
    plies           INTEGER NOT NULL,
    final_fen       TEXT NOT NULL,
    session         TEXT,              -- JSON: the players and clocks of a game played here
    pgn             TEXT NOT NULL
) STRICT;

-- The positions of each main line. Keys are random, so in one sorted index every batch of an import would rewrite the
-- whole file. Each block of 1,024 games is sorted apart instead, and a search looks once in each block.
CREATE TABLE positions (
    block           INTEGER NOT NULL,  -- id >> 10
    key             INTEGER NOT NULL,
    id              INTEGER NOT NULL,
    PRIMARY KEY (block, key, id)
) STRICT, WITHOUT ROWID;
