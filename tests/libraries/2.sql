-- A library as format 2 was first written. Every later release must read it, so it is never edited.
PRAGMA application_id = 1383486059;
PRAGMA user_version = 2;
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
INSERT INTO "games" VALUES(3,'',0,1798193263,'listed','chess','*','2026-12-25','
','',-3406019609512585841);
CREATE TABLE positions ( block INTEGER NOT NULL, key INTEGER NOT NULL, id INTEGER NOT NULL, PRIMARY KEY (block, key, id) ) STRICT, WITHOUT ROWID;
INSERT INTO "positions" VALUES(0,-8049888708647775844,1);
INSERT INTO "positions" VALUES(0,-6827438772149490396,1);
INSERT INTO "positions" VALUES(0,-5584042926351681684,2);
INSERT INTO "positions" VALUES(0,-4632326408869851025,1);
INSERT INTO "positions" VALUES(0,-4083423702246322216,3);
INSERT INTO "positions" VALUES(0,-3269849934995782549,1);
INSERT INTO "positions" VALUES(0,1460798265800484055,2);
INSERT INTO "positions" VALUES(0,5067882146724595416,3);
INSERT INTO "positions" VALUES(0,6023546470313807127,2);
INSERT INTO "positions" VALUES(0,7121877746070552928,1);
INSERT INTO "positions" VALUES(0,7543793775902469990,1);
CREATE TABLE puzzles ( id INTEGER PRIMARY KEY AUTOINCREMENT, game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, ply INTEGER NOT NULL, start_fen TEXT NOT NULL, moves TEXT NOT NULL, fen TEXT NOT NULL, played TEXT NOT NULL, answer TEXT NOT NULL, judgement TEXT NOT NULL, status TEXT NOT NULL DEFAULT 'unsolved' CHECK (status IN ('unsolved', 'solved', 'deleted')), attempts INTEGER NOT NULL DEFAULT 0, tried_at REAL, UNIQUE (game_id, fen) ) STRICT;
INSERT INTO "puzzles" VALUES(1,1,4,'rnbqkb1r/pppppppp/5n2/4P3/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2','d7d5','rnbqkb1r/ppp1pppp/5n2/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3','g1f3','e5f6','blunder','unsolved',0,NULL);
INSERT INTO "puzzles" VALUES(2,3,0,'6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 0 1','','6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 0 1','h2h3','b1b8','blunder','unsolved',0,NULL);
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
INSERT INTO "records" VALUES(3,'','','Casual game',NULL,NULL,NULL,NULL,1,'6k1/5ppp/8/8/8/7P/r4PP1/1R4K1 b - - 0 1','{"white":{"type":"human"},"black":{"type":"human"},"time_control":null,"outcome":null}','[Event "Casual game"]
[Site "?"]
[Date "2026.12.25"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "*"]
[SetUp "1"]
[FEN "6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 0 1"]
[TimeControl "-"]

1. h3 *

');
CREATE TABLE reviews ( id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, revision INTEGER NOT NULL, white_accuracy REAL, black_accuracy REAL, searches TEXT NOT NULL ) STRICT;
INSERT INTO "reviews" VALUES(1,2,59.87,53.93,'{"version":"1","moves":[3596,5822,4636,4531,2694],"positions":[{"best":{"cp":[23,[3596,4660,2694,5555,1541,5822,900,6717,2443,8124,2314,6071,2959]]},"close":false},{"best":{"cp":[-27,[5555,1541,5822,2314,5426,2694,3629,900,5788,3467,5942]]},"close":false},{"best":{"cp":[74,[4636,4525,3338,5283,4378,4521,3333,5684,2694,4273,4250,5168,1569,4413]]},"close":false},{"best":{"cp":[-56,[4525,3338,5283,4378,4521,2305,2339,2315,5555,2694,6585,5538,5556,5540,5565,1541,8124,900]]},"close":true,"second":{"cp":[-76,[7981,3467,5555,2694,5942,3333,5433,4506,6973,900,3242,2211,4651,4629,4662,4635,443,389]]}},{"best":{"cp":[283,[5796,5812,1541,6717,2700,8124,1542,7741,900,5426,3467,6585,2828,7859]]},"close":true,"second":{"cp":[54,[3338,6573,4506,4659,3467,5924,2694,5684,4866,6717,4229,5426,6694,6702,5411,5433]]}},{"best":{"cp":[-59,[6573,3467,4402,2314,3490,3474,5168,2305,5299,1541,5942,900,5433,2562,6973,256,8124,2056,5690]]},"close":true}],"puzzles":true}');
INSERT INTO "reviews" VALUES(3,0,10.85,NULL,'{"version":"1","moves":[2959],"positions":[{"best":{"mate":[1,[7297]]},"close":true,"second":{"cp":[0,[2830,5047,3983,5942,6273,6974,1798,5814,4273,6957,6305,5814,4273,6957,6305]]}},{"best":{"cp":[0,[5047,2830,5942,3991,6974,4225,1416,1798,1291,6305,1418,4273]]},"close":true}],"puzzles":true}');
CREATE INDEX games_by_owner ON games (owner) WHERE owner <> '';
CREATE INDEX games_by_fingerprint ON games (fingerprint);
CREATE INDEX games_to_purge ON games (changed_at) WHERE status <> 'listed';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',3);
INSERT INTO "sqlite_sequence" VALUES('puzzles',2);
COMMIT;
