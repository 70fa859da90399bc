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
