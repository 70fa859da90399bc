CREATE TABLE collections (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    owner           TEXT NOT NULL,
    parent          INTEGER REFERENCES collections ON DELETE CASCADE,
    name            TEXT NOT NULL,
    deleted_at      INTEGER            -- Unix seconds; those inside it are hidden with it
) STRICT;

CREATE INDEX collections_by_name ON collections (owner, parent, name);
CREATE INDEX collections_by_parent ON collections (parent);
CREATE INDEX collections_to_purge ON collections (deleted_at) WHERE deleted_at IS NOT NULL;

-- A game may be in several collections, so that a book is complete even if some of its games were here before it.
CREATE TABLE members (
    place           INTEGER PRIMARY KEY,  -- gives the order within a collection, and across those inside it
    collection      INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    game            INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    UNIQUE (game, collection)
) STRICT;

CREATE INDEX members_by_collection ON members (collection);

-- The collection whose deletion took the game with it.
ALTER TABLE games ADD COLUMN deleted_with INTEGER;
-- The name of the file that it came from.
ALTER TABLE games ADD COLUMN file TEXT;
ALTER TABLE records ADD COLUMN title TEXT;
-- NULL for the usual start.
ALTER TABLE records ADD COLUMN start_fen TEXT;

-- What a game was before each time that it was saved over.
CREATE TABLE versions (
    game            INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    revision        INTEGER NOT NULL,
    saved_at        INTEGER NOT NULL,  -- Unix seconds
    fingerprint     INTEGER NOT NULL,
    session         TEXT,
    pgn             TEXT NOT NULL,
    UNIQUE (game, revision)
) STRICT;

CREATE INDEX versions_by_fingerprint ON versions (fingerprint);
