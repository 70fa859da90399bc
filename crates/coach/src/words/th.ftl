### Thai. The translation is model-made; en.ftl has the notes.

## Pieces

chess-king = คิง
    .one = คิงหนึ่งตัว
    .two = คิงสองตัว
chess-queen = ควีน
    .one = ควีนหนึ่งตัว
    .two = ควีนสองตัว
chess-rook = เรือ
    .one = เรือหนึ่งตัว
    .two = เรือสองตัว
chess-bishop = บิชอป
    .one = บิชอปหนึ่งตัว
    .two = บิชอปสองตัว
chess-knight = ม้า
    .one = ม้าหนึ่งตัว
    .two = ม้าสองตัว
chess-pawn = เบี้ย
    .one = เบี้ยหนึ่งตัว
    .two = เบี้ยสองตัว
xiangqi-king = ขุน
    .one = ขุนหนึ่งตัว
    .two = ขุนสองตัว
xiangqi-advisor = องครักษ์
    .one = องครักษ์หนึ่งตัว
    .two = องครักษ์สองตัว
xiangqi-elephant = ช้าง
    .one = ช้างหนึ่งตัว
    .two = ช้างสองตัว
xiangqi-horse = ม้า
    .one = ม้าหนึ่งตัว
    .two = ม้าสองตัว
xiangqi-chariot = เรือ
    .one = เรือหนึ่งตัว
    .two = เรือสองตัว
xiangqi-cannon = ปืนใหญ่
    .one = ปืนใหญ่หนึ่งตัว
    .two = ปืนใหญ่สองตัว
xiangqi-pawn = เบี้ย
    .one = เบี้ยหนึ่งตัว
    .two = เบี้ยสองตัว
cases = { "" }

## Sides

side-white = ฝ่ายขาว
    .owner = ขาว
side-red = ฝ่ายแดง
    .owner = แดง
side-black = ฝ่ายดำ
    .owner = ดำ

## Sentences

red-files = 123456789
the-king = { $role }
on-square = { $role }ที่ { $square }
on-file = { $role }{ $owner }ในแถวตั้งที่ { $file }
front-on-file = { $role }{ $owner }ตัวหน้าในแถวตั้งที่ { $file }
rear-on-file = { $role }{ $owner }ตัวหลังในแถวตั้งที่ { $file }

full-stop = { "" }
between-sentences = { " " }
comma = { " " }
and = และ

allows = ตานี้เปิดโอกาสให้อีกฝ่ายเดิน { $line }
allows-because = ตานี้เปิดโอกาสให้อีกฝ่ายเดิน { $line } โดย{ $why }
misses = ตานี้พลาดโอกาสเดิน { $line }
misses-because = ตานี้พลาดโอกาสเดิน { $line } โดย{ $why }
better-because = ตาที่ดีกว่าคือ { $line } โดย{ $why }
after-this = หลังตานี้ { $why }
and-so-on = ชุดที่เริ่มด้วย { $line }
in-the-end = ในตำแหน่งสุดท้าย { $why }
leaves-undefended = ตานี้ทิ้ง{ $target } ไว้โดยไม่มีตัวผูก จึงถูกกินด้วย { $line }
bad-exchange = ตานี้เอา{ $given }ไปแลกกับ{ $won } เพราะถูกกินคืนด้วย { $line }
allows-mate = ตานี้ทำให้ถูกรุกจนใน { $moves } ตา: { $line }
misses-mate = ตานี้พลาดการรุกจนใน { $moves } ตา: { $line }
wins = { $side }ได้{ $what }
would-win = ถ้าเดินเช่นนั้น { $side }จะได้{ $what }
in-return-for = { $won }โดยเสีย{ $given }
material = ตัวหมากมากกว่า
chances-fall = โอกาสชนะของฝ่าย{ $owner }ลดจาก { $from }% เหลือ { $to }%
best-reply = ตาตอบที่ดีที่สุดคือ { $line }
better = ตาที่ดีกว่าคือ { $line }
there-is-mate = ตำแหน่งนี้มีทางบังคับรุกจน
there-is-material = มีตาอื่นที่ได้ตัวหมาก
there-is-better = มีตาที่ดีกว่านี้

## Facts

clause-undefended = { $target } ไม่มีตัวผูก
clause-cheaper-attacker = { $attacker } กิน{ $target } ซึ่งมีค่ามากกว่า
clause-outnumbered = { $target } มีตัวโจมตีมากกว่าตัวผูก
clause-underdefended = { $target } มีการป้องกันไม่พอ
clause-recapture = { $target } เพิ่งกินหมากไปและถูกกินคืนได้
clause-fork = { $attacker } โจมตี{ $other } และ{ $target } พร้อมกัน
clause-pin = { $attacker } ตรึง{ $target } ไว้กับ{ $behind }
clause-pinned-defender = { $defender } ช่วยป้องกันไม่ได้ เพราะถูก{ $attacker } ตรึงไว้กับ{ $behind }
clause-skewer = { $attacker } เสียบ{ $front } ทะลุไปถึง{ $target }
clause-discovered-attack = { $attacker } ได้ทางเปิดโจมตี{ $target }
clause-trapped = { $target } ติดกับ ไม่มีทางหนี
clause-removes-defender = { $target } เสียตัวผูกคือ{ $defender }
clause-cannon-screen = { $attacker } ใช้{ $screen } เป็นฐานยิง{ $target }
clause-doubled-cannons = ปืนใหญ่ซ้อนกันรุก โดยตัวหน้าเป็นฐานยิงให้ตัวหลัง
clause-blocked-leg = { $horse } ช่วยไม่ได้ เพราะถูก{ $blocker } ขัดขา
clause-kings-bar-capture = { $defender } กินไม่ได้ เพราะขุนสองฝ่ายจะเผชิญหน้ากัน
clause-kings-bar-escape = { $defender } หลบไม่ได้ เพราะขุนสองฝ่ายจะเผชิญหน้ากัน
clause-back-rank = { $target } ถูกหมากของตัวเองขวางไว้ที่แถวหลัง
clause-mate-threat = { $side }ขู่รุกจนด้วย { $what }
clause-checks = { $side }รุกต่อเนื่อง
clause-promotion = เบี้ยได้เลื่อนขั้นที่ { $what }
clause-stalemate = เกมเสมอเพราะอับ
clause-repetition = { $side }บังคับเสมอได้ด้วยตำแหน่งซ้ำ
clause-perpetual = { $opponent }แพ้ เพราะผิดกติกาห้ามรุกล้อหรือไล่ซ้ำ
clause-overloaded = { $defender } รับภาระเกินตัว เพราะต้องผูกทั้ง{ $other } และ{ $target }
clause-double-threat = { $other } และ{ $target } ถูกขู่กินพร้อมกัน
clause-hunted = { $attacker } ไล่โจมตี{ $target } ซึ่งสุดท้ายจะถูกกิน
clause-threat = { $attacker } ขู่กิน{ $target } และการแก้ต้องเสียอย่างอื่นแทน
clause-in-between = เดินตาแทรกก่อน แล้วจึงกิน{ $target } คืน
clause-en-passant = { $target } ถูกกินผ่าน
clause-costly-pawn = { $pawn } วิ่งไปเลื่อนขั้น และต้องสละ{ $target } เพื่อหยุดมัน
clause-tempo = { $attacker } ไล่{ $target } พร้อมได้จังหวะ
clause-king-driven = { $attacker } รุกและบังคับให้ขุนต้องเดิน
clause-won-ending = ท้ายเกมที่เหลือ{ $side }ชนะตามทฤษฎี
clause-drawn-ending = ท้ายเกมที่เหลือเสมอตามทฤษฎี
clause-fifty-moves = เกมเสมอตามกฎ 50 ตา เพราะครบ 50 ตาโดยไม่มีการกินหรือเดินเบี้ย
clause-sixty-moves = เกมเสมอตามกฎจำกัดตาเดิน เพราะครบ 60 ตาโดยไม่มีการกิน
clause-fifty-moves-near = ผ่านมา { $what } ตาโดยไม่มีการกินหรือเดินเบี้ย เมื่อครบ 50 ตาจะเสมอตามกฎ
clause-sixty-moves-near = ผ่านมา { $what } ตาโดยไม่มีการกิน เมื่อครบ 60 ตาจะเสมอตามกฎ
clause-count-restarts = การนับตาจะเริ่มใหม่
clause-trade-pawn-ending = การแลกหมากนำไปสู่ท้ายเกมเบี้ยที่เข้าทาง{ $side }
clause-trade-ends-attack = การแลกหมากทำให้{ $side }กำจัดตัวที่กำลังบุกเข้ามาได้
clause-trade-ahead = การแลกหมากเข้าทาง{ $side }ซึ่งมีหมากมากกว่า
clause-trade-bishop-pair = หลังแลกหมาก มีเพียง{ $side }ที่ยังมีบิชอปคู่
clause-trade-active-piece = { $side }แลกตัวที่เดินได้น้อยกับตัวที่คล่องกว่า
clause-trade-idle-piece = { $side }แลกตัวที่ยังไม่ได้พัฒนากับตัวที่พัฒนาแล้ว
clause-trade-centre-pawn = { $side }ได้เบี้ยกลางแลกกับเบี้ยปีก
clause-hollow-cannon = { $target } เล็งขุนในแถวตั้งที่ว่าง ตัวใดเข้ามาคั่นก็จะกลายเป็นฐานยิง
clause-opposition = { $side }ได้ออปโพซิชัน
clause-shelter = คิง{ $their }ไม่มีเบี้ยกำบังในแถวตั้ง { $what }
clause-cannot-castle = คิง{ $their }ติดอยู่กลางกระดานและเข้าป้อมไม่ได้
clause-uncastled = คิง{ $their }ยังอยู่กลางกระดานโดยไม่ได้เข้าป้อม
clause-exposed-king = ขุนฝ่าย{ $their }ออกจากที่กำบัง
clause-missing-advisor = { $opponent }ขาดองครักษ์ไว้รับมือ{ $other }
clause-missing-elephant = { $opponent }ขาดช้างไว้รับมือ{ $other }
clause-palace-horse = { $target } อยู่กลางวัง ขวางทางขุนและองครักษ์ของตัวเอง
clause-central-cannon = { $target } คุมแถวของขุนและตรึงตัวที่บังอยู่ทั้งสองตัว
clause-bottom-cannon = { $target } เล็งขุนตามแถวหลัง
clause-far-passed-pawn = { $target } เป็นเบี้ยผ่านที่ใกล้เลื่อนขั้น
clause-passed-pawn = { $target } เป็นเบี้ยผ่าน
clause-crossed-pawn = { $target } ข้ามแม่น้ำแล้ว
clause-bind = { $target } ตรึง{ $other } ไว้
clause-king-attacker = { $target } ร่วมบุกเข้าหาขุน
clause-seventh-rank = { $target } ยึดแถวที่เจ็ด
clause-deep-chariot = { $target } บุกลึกเข้าแดนของอีกฝ่าย
clause-outpost = { $target } ได้จุดยึดที่เบี้ยไล่ไม่ได้
clause-crossed-horse = { $target } ข้ามแม่น้ำไปยึดตำแหน่ง
clause-doubled-pawns = { $opponent }มีเบี้ยซ้อนในแถวตั้ง { $what }
clause-isolated-pawn = { $target } เป็นเบี้ยโดดเดี่ยว
clause-slow-chariot = { $target } ยังอยู่ที่มุม ไม่ได้ออกมาเล่น
clause-undeveloped = { $target } ยังไม่ได้พัฒนา
clause-shut-out = { $target } ถูกปิดทาง มีตาเดินที่ปลอดภัยไม่เกินหนึ่งตา
clause-edge-knight = { $target } อยู่ริมกระดาน ห่างจากการต่อสู้
clause-open-file = { $target } ยึดแถวตั้ง { $what } โดยไม่มีเรือมาต้าน
clause-rib-file = { $target } ยึดแถวตั้งที่พุ่งเข้าวัง
clause-river-rank = { $target } คุมแนวริมแม่น้ำ
clause-centre-pawn = { $target } ยึดพื้นที่กลางกระดาน
clause-space = { $target } ยึดพื้นที่ในแดนของอีกฝ่าย
clause-pawn-break = { $target } เจาะแนวเบี้ยโดยโจมตี{ $other }
clause-active-king = คิง{ $own }มีบทบาทมากกว่าในท้ายเกมนี้

## Hints

idea-mate = ลองหาทางรุกจนใน { $moves } ตา
idea-capture = มีหมากของคู่ต่อสู้ที่ป้องกันไว้ไม่พอ
idea-recapture = คุณกินคืนได้
idea-fork = ลองหาทางโจมตีสองตัวพร้อมกัน
idea-pin = ลองใช้การตรึง
idea-skewer = ลองหาทางเสียบหมากสองตัวในแนวเดียวกัน
idea-discovered-attack = ลองหาทางเปิดโจมตี
idea-trap = ดักจับหมากของคู่ต่อสู้ได้ตัวหนึ่ง
idea-remove-defender = ลองกำจัดตัวผูก
idea-cannon = ปืนใหญ่ใช้ฐานยิงได้
idea-promote = มีเบี้ยที่เลื่อนขั้นได้
idea-attack-king = ลองหาตารุกและการขู่รุกจน
idea-win-material = คุณมีทางได้ตัวหมาก
idea-overload = ตัวป้องกันตัวหนึ่งของอีกฝ่ายรับภาระเกินตัว
idea-double-threat = สร้างการขู่สองทางพร้อมกัน
idea-in-between = มองหาตาแทรกก่อนกินคืน
idea-opposition = นึกถึงออปโพซิชัน
idea-king-safety = ดูแลความปลอดภัยของขุน
idea-pawns = ใช้เบี้ยให้เป็นประโยชน์
idea-develop = นำหมากตัวใหม่ออกมาเล่น
idea-line = ยึดแถวตั้งหรือแถวนอนที่สำคัญ
idea-space = ใช้เบี้ยยึดพื้นที่
idea-pawn-break = มองหาการเจาะด้วยเบี้ย
idea-improve = หมากตัวหนึ่งของคุณมีตำแหน่งที่ดีกว่า
idea-leave-check = ลองหาทางแก้รุกที่ดีที่สุด
idea-stop-mate = คู่ต่อสู้กำลังขู่รุกจน
idea-save-piece = หมากของคุณตัวหนึ่งกำลังอยู่ในอันตราย
idea-exchange = ลองพิจารณาตากิน
idea-check = ลองพิจารณาตารุก
idea-quiet = ตาที่ดีที่สุดเป็นตาเงียบ ไม่กินและไม่รุก
idea-move-piece = ลองเดิน{ $piece }
slower-mate = ตานี้ก็รุกจนได้ แต่ช้ากว่า: มีทางรุกจนใน { $moves } ตา

## Headings

label-title = ทบทวนเกม
label-accuracy = ความแม่นยำ
label-winning-chances = โอกาสชนะ
judgement-inaccuracy = ไม่แม่นยำ
    .count = ไม่แม่นยำ
judgement-mistake = ผิดพลาด
    .count = ผิดพลาด
judgement-blunder = ผิดพลาดร้ายแรง
    .count = ผิดพลาดร้ายแรง
label-moves = ตาเดิน
label-refutation = ทางลงโทษ
label-best-line = ทางเดินที่ดีที่สุด
label-no-moves = เกมนี้ไม่มีตาเดิน
label-stopped = การทบทวนหยุดลงก่อนจบเกม

## Text that could not be read

fault-game-is-cut = บันทึกเกมขาดไปตั้งแต่ตาที่ { $place } เพราะ{ $why }
fault-variation-is-cut = ทางเดินย่อยขาดไปตั้งแต่ตาที่ { $place } เพราะ{ $why }
fault-unread = ส่วนที่อ่านไม่ได้
fault-illegal = ตาเดินนี้ผิดกติกา
fault-ambiguous = ตีความได้มากกว่าหนึ่งตาเดิน
fault-unreadable = ข้อความนี้ไม่ใช่ตาเดิน
fault-misnumbered = มีตาเดินหายไปหรือเลขลำดับผิด
fault-misplaced = มีทางเดินย่อยหรือคำอธิบายที่ไม่ผูกกับตาเดินใด
fault-truncated = ไฟล์จบลงตรงนั้น
