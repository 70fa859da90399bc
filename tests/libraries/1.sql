-- A library as format 1 was first written. Every later release must read it, so it is never edited.
PRAGMA application_id = 1383486059;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games ( id INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT NOT NULL, revision INTEGER NOT NULL, changed_at INTEGER NOT NULL, status TEXT NOT NULL CHECK (status IN ('listed', 'unstarted', 'deleted')), game TEXT NOT NULL, result TEXT NOT NULL, date TEXT, players_folded TEXT NOT NULL, opening_folded TEXT NOT NULL, fingerprint INTEGER NOT NULL ) STRICT;
INSERT INTO "games" VALUES(1,'',2,1798184147,'listed','chess','0-1','2026-12-25','zoe
riverrook (depth 2)','b02
alekhine defense',-4463232151216226194);
INSERT INTO "games" VALUES(2,'',0,1798184147,'listed','xiangqi','*',NULL,'
','b05
central cannon against left horse
中炮对进左马
phao dau doi tien ma trai',5623664281505542134);
CREATE TABLE positions ( block INTEGER NOT NULL, key INTEGER NOT NULL, id INTEGER NOT NULL, PRIMARY KEY (block, key, id) ) STRICT, WITHOUT ROWID;
INSERT INTO "positions" VALUES(0,-8049888708647775844,1);
INSERT INTO "positions" VALUES(0,-6827438772149490396,1);
INSERT INTO "positions" VALUES(0,-5584042926351681684,2);
INSERT INTO "positions" VALUES(0,-4632326408869851025,1);
INSERT INTO "positions" VALUES(0,-3269849934995782549,1);
INSERT INTO "positions" VALUES(0,1460798265800484055,2);
INSERT INTO "positions" VALUES(0,6023546470313807127,2);
INSERT INTO "positions" VALUES(0,7121877746070552928,1);
INSERT INTO "positions" VALUES(0,7543793775902469990,1);
CREATE TABLE records ( id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, white TEXT NOT NULL, black TEXT NOT NULL, event TEXT, opening_code TEXT, opening_name TEXT, opening_zh TEXT, opening_vi TEXT, plies INTEGER NOT NULL, final_fen TEXT NOT NULL, session TEXT, pgn TEXT NOT NULL ) STRICT;
INSERT INTO "records" VALUES(1,'Zoë','Riverrook (depth 2)','Casual game','B02','Alekhine Defense',NULL,NULL,5,'rnbqkb1r/ppp1pppp/5n2/3pP3/8/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 3','{"white":{"type":"human","name":"Zoë"},"black":{"type":"engine","depth":2},"time_control":{"initial":60000,"increment":1000},"outcome":{"result":"0-1","reason":"resignation"}}','[Event "Casual game"]
[Site "?"]
[Date "2026.12.25"]
[Round "?"]
[White "Zoë"]
[Black "Riverrook (depth 2)"]
[Result "0-1"]
[TimeControl "60+1"]
[Termination "normal"]

1. e4 Nf6 2. e5 d5 3. Nf3
{[%clk 0:01:01] [%emt 0:00:00] Black wins: White resigned} 0-1

');
INSERT INTO "records" VALUES(2,'','',NULL,'B05','Central Cannon against Left Horse','中炮对进左马','Pháo đầu đối tiến mã trái',2,'rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2',NULL,'[Game "Chinese Chess"]
[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[Red "?"]
[Black "?"]
[Result "*"]
[Variant "xiangqi"]
[Format "WXF"]

1. C2=5 {中炮} (1. E3+5) 1... H8+7 *

');
CREATE INDEX games_by_owner ON games (owner) WHERE owner <> '';
CREATE INDEX games_by_fingerprint ON games (fingerprint);
CREATE INDEX games_to_purge ON games (changed_at) WHERE status <> 'listed';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
