-- All that this file makes is derived from the records, and is filled in from them after an upgrade.

ALTER TABLE games ADD COLUMN white_folded TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN black_folded TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN title_folded TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN event_folded TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN file_folded TEXT NOT NULL DEFAULT '';
ALTER TABLE games DROP COLUMN players_folded;

-- The positions of each main line. Keys are random, so in one sorted index every batch of an import would rewrite the
-- whole file. Each block of 1,024 games is sorted apart instead, and a search looks once in each block.
DROP TABLE positions;
CREATE TABLE positions (
    block           INTEGER NOT NULL,  -- id >> 10
    key             INTEGER NOT NULL,
    -- Two little-endian 16-bit numbers each: the game's id & 1023, and its move from here, or 0 if it has none.
    visits          BLOB NOT NULL,
    PRIMARY KEY (block, key)
) STRICT, WITHOUT ROWID;

-- The blocks that hold games of the home user's.
CREATE TABLE blocks (
    block           INTEGER PRIMARY KEY,
    is_catalogued   INTEGER NOT NULL DEFAULT FALSE
) STRICT;

-- One field of all games of a block, a line each, so that a search reads a thousand values and not a million rows.
CREATE TABLE catalogue (
    field           TEXT NOT NULL,
    block           INTEGER NOT NULL,
    lines           TEXT NOT NULL,
    UNIQUE (field, block)
) STRICT;

INSERT INTO blocks (block) SELECT DISTINCT id >> 10 FROM games WHERE owner = '';

CREATE TRIGGER game_added AFTER INSERT ON games WHEN new.owner = '' BEGIN
    INSERT INTO blocks (block) VALUES (new.id >> 10) ON CONFLICT DO UPDATE SET is_catalogued = FALSE WHERE is_catalogued;
END;

CREATE TRIGGER game_changed AFTER UPDATE ON games WHEN new.owner = '' BEGIN
    UPDATE blocks SET is_catalogued = FALSE WHERE block = new.id >> 10 AND is_catalogued;
END;

CREATE TRIGGER member_added AFTER INSERT ON members BEGIN
    UPDATE blocks SET is_catalogued = FALSE WHERE block = new.game >> 10 AND is_catalogued;
END;

CREATE TRIGGER member_removed AFTER DELETE ON members BEGIN
    UPDATE blocks SET is_catalogued = FALSE WHERE block = old.game >> 10 AND is_catalogued;
END;
