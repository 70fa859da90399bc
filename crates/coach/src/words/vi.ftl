### Vietnamese. The translation is model-made; en.ftl has the notes.

## Pieces

chess-king = vua
    .one = một vua
    .two = hai vua
chess-queen = hậu
    .one = một hậu
    .two = hai hậu
chess-rook = xe
    .one = một xe
    .two = hai xe
chess-bishop = tượng
    .one = một tượng
    .two = hai tượng
chess-knight = mã
    .one = một mã
    .two = hai mã
chess-pawn = tốt
    .one = một tốt
    .two = hai tốt
xiangqi-king = tướng
    .one = một tướng
    .two = hai tướng
xiangqi-advisor = sĩ
    .one = một sĩ
    .two = hai sĩ
xiangqi-elephant = tượng
    .one = một tượng
    .two = hai tượng
xiangqi-horse = mã
    .one = một mã
    .two = hai mã
xiangqi-chariot = xe
    .one = một xe
    .two = hai xe
xiangqi-cannon = pháo
    .one = một pháo
    .two = hai pháo
xiangqi-pawn = tốt
    .one = một tốt
    .two = hai tốt
cases = { "" }

## Sides

side-white = Trắng
    .owner = trắng
side-red = Đỏ
    .owner = đỏ
side-black = Đen
    .owner = đen

## Sentences

red-files = 123456789
the-king = { $role }
on-square = { $role } ở { $square }
on-file = { $role } { $owner } lộ { $file }
front-on-file = { $role } { $owner } phía trước ở lộ { $file }
rear-on-file = { $role } { $owner } phía sau ở lộ { $file }

full-stop = .
between-sentences = { " " }
comma = { ", " }
and = { " và " }

allows = nước này cho phép đối phương đi { $line }
allows-because = nước này cho phép đối phương đi { $line }: { $why }
misses = nước này bỏ lỡ { $line }
misses-because = nước này bỏ lỡ { $line }: { $why }
and-so-on = biến bắt đầu bằng { $line }
in-the-end = ở thế cuối cùng, { $why }
leaves-undefended = nước này để { $target } không được bảo vệ: { $line } ăn quân đó
bad-exchange = nước này đổi { $given } lấy { $won }: { $line } ăn lại
allows-mate = nước này để bị chiếu hết trong { $moves } nước: { $line }
misses-mate = nước này bỏ lỡ chiếu hết trong { $moves } nước: { $line }
wins = { $side } ăn được { $what }
would-win = { $side } lẽ ra ăn được { $what }
in-return-for = { $won } và chỉ mất { $given }
material = nhiều quân hơn
chances-fall = cơ hội thắng của bên { $owner } giảm từ { $from }% xuống { $to }%
best-reply = nước đáp tốt nhất là { $line }
better = tốt hơn là { $line }
there-is-mate = thế cờ này có đòn chiếu hết
there-is-material = có nước khác ăn được quân
there-is-better = có nước hay hơn

## Facts

clause-undefended = { $target } không được bảo vệ
clause-cheaper-attacker = { $attacker } ăn { $target }, quân có giá trị cao hơn
clause-outnumbered = { $target } bị nhiều quân tấn công hơn số quân bảo vệ
clause-underdefended = { $target } không được bảo vệ đủ
clause-recapture = { $target } vừa ăn quân và có thể bị ăn lại
clause-fork = { $attacker } tấn công đôi { $other } và { $target }
clause-pin = { $attacker } ghim { $target } vào { $behind }
clause-pinned-defender = { $defender } không bảo vệ được vì bị { $attacker } ghim vào { $behind }
clause-skewer = { $attacker } xiên { $front } và { $target } ở phía sau
clause-discovered-attack = { $attacker } được mở đường tấn công { $target }
clause-trapped = { $target } hết đường chạy
clause-removes-defender = { $target } mất quân bảo vệ là { $defender }
clause-cannon-screen = { $attacker } lấy { $screen } làm ngòi để đánh { $target }
clause-doubled-cannons = hai pháo trùng chiếu tướng, pháo trước làm ngòi cho pháo sau
clause-blocked-leg = { $horse } không cứu được vì bị { $blocker } cản chân
clause-kings-bar-capture = { $defender } không được ăn vì hai tướng sẽ đối mặt
clause-kings-bar-escape = { $defender } không được tránh vì hai tướng sẽ đối mặt
clause-back-rank = { $target } bị chính quân mình chặn ở hàng cuối
clause-mate-threat = { $side } dọa chiếu hết bằng { $what }
clause-checks = { $side } chiếu liên tiếp
clause-promotion = tốt phong cấp ở { $what }
clause-stalemate = ván cờ hòa vì hết nước đi
clause-repetition = { $side } có thể thủ hòa nhờ lặp lại thế cờ
clause-perpetual = { $opponent } thua vì phạm luật chiếu dai hoặc đuổi dai

## Hints

idea-mate = hãy tìm đòn chiếu hết trong { $moves } nước
idea-capture = có quân đối phương không được bảo vệ đủ
idea-recapture = bạn có thể ăn lại
idea-fork = hãy tìm đòn tấn công đôi
idea-pin = hãy tận dụng đòn ghim
idea-skewer = hãy tìm đòn xiên: hai quân trên một đường
idea-discovered-attack = hãy tìm đòn tấn công mở
idea-trap = có thể vây bắt một quân đối phương
idea-remove-defender = hãy loại bỏ quân bảo vệ
idea-cannon = pháo có thể tận dụng ngòi
idea-promote = có tốt có thể phong cấp
idea-attack-king = hãy tìm nước chiếu và dọa chiếu hết
idea-win-material = bạn có thể ăn được quân
idea-leave-check = hãy tìm cách gỡ chiếu tốt nhất
idea-stop-mate = đối phương đang dọa chiếu hết
idea-save-piece = một quân của bạn đang gặp nguy
idea-exchange = hãy xét các nước ăn quân
idea-check = hãy xét các nước chiếu
idea-quiet = nước hay nhất là nước êm: không ăn quân, không chiếu
idea-move-piece = hãy đi { $piece }
slower-mate = nước này cũng chiếu hết được nhưng chậm hơn: có cách chiếu hết trong { $moves } nước

## Headings

label-title = Đánh giá ván cờ
label-accuracy = Độ chính xác
label-winning-chances = Cơ hội thắng
judgement-inaccuracy = Thiếu chính xác
    .count = Thiếu chính xác
judgement-mistake = Sai lầm
    .count = Sai lầm
judgement-blunder = Sai lầm nghiêm trọng
    .count = Sai lầm nghiêm trọng
label-moves = Các nước đi
label-refutation = Cách trừng phạt
label-best-line = Biến tốt nhất
label-no-moves = Ván này chưa có nước đi.
label-stopped = Việc đánh giá đã dừng trước khi hết ván.

## Text that could not be read

fault-game-is-cut = biên bản ván cờ bị ngắt ở nước { $place }: { $why }
fault-variation-is-cut = một biến bị ngắt ở nước { $place }: { $why }
fault-unread = Phần chưa đọc được
fault-illegal = nước đi này không hợp lệ
fault-ambiguous = có nhiều hơn một nước đi phù hợp
fault-unreadable = đây không phải là một nước đi
fault-misnumbered = thiếu một nước đi hoặc đánh số sai
fault-misplaced = có biến hoặc lời bình không thuộc nước đi nào
fault-truncated = tệp kết thúc tại đó
