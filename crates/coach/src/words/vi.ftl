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
better-because = tốt hơn là { $line }: { $why }
after-this = sau nước này, { $why }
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
clause-overloaded = { $defender } bị quá tải vì phải giữ cả { $other } lẫn { $target }
clause-double-threat = cả { $other } và { $target } cùng bị dọa bắt
clause-hunted = { $attacker } đuổi bắt { $target }, và quân này cuối cùng bị mất
clause-threat = { $attacker } dọa bắt { $target }, và muốn đỡ thì phải chịu thiệt ở chỗ khác
clause-in-between = đi nước trung gian trước, rồi mới ăn lại { $target }
clause-en-passant = { $target } bị bắt qua đường
clause-costly-pawn = { $pawn } tiến lên phong cấp, muốn chặn phải bỏ { $target }
clause-tempo = { $attacker } đuổi { $target } và được lợi một nhịp
clause-king-driven = { $attacker } chiếu, buộc quân chủ soái phải rời chỗ
clause-won-ending = tàn cuộc còn lại là thế thắng lý thuyết của { $side }
clause-drawn-ending = tàn cuộc còn lại là thế hòa lý thuyết
clause-fifty-moves = ván cờ hòa theo luật 50 nước, vì đã qua 50 nước không ăn quân và không đi tốt
clause-sixty-moves = ván cờ hòa theo luật giới hạn nước đi, vì đã qua 60 nước không ăn quân
clause-fifty-moves-near = đã qua { $what } nước không ăn quân và không đi tốt, đến 50 nước là hòa theo luật
clause-sixty-moves-near = đã qua { $what } nước không ăn quân, đến 60 nước là hòa theo luật
clause-count-restarts = số nước được đếm lại từ đầu
clause-trade-pawn-ending = cuộc đổi quân dẫn tới tàn cuộc tốt có lợi cho { $side }
clause-trade-ends-attack = nhờ đổi quân, { $side } loại được một quân đang tham gia tấn công
clause-trade-ahead = đổi quân có lợi cho { $side }, bên đang hơn quân
clause-trade-bishop-pair = sau khi đổi quân, chỉ { $side } còn cặp tượng
clause-trade-active-piece = { $side } đổi một quân ít đường đi lấy một quân linh hoạt hơn
clause-trade-idle-piece = { $side } đổi một quân chưa triển khai lấy một quân đã xuất trận
clause-trade-centre-pawn = { $side } đổi tốt cánh lấy tốt trung tâm
clause-hollow-cannon = { $target } thành pháo trống đầu, quân nào chen vào giữa cũng thành ngòi
clause-opposition = { $side } giành được thế đối vua
clause-shelter = vua { $their } mất tốt che chắn ở cột { $what }
clause-cannot-castle = vua { $their } kẹt ở trung tâm và không thể nhập thành
clause-uncastled = vua { $their } vẫn ở trung tâm, chưa nhập thành
clause-exposed-king = quân chủ soái bên { $their } rời chỗ trú ẩn
clause-missing-advisor = { $opponent } khuyết sĩ, khó chống { $other }
clause-missing-elephant = { $opponent } khuyết tượng, khó chống { $other }
clause-palace-horse = { $target } nhập cung, chặn đường tướng và sĩ của mình
clause-central-cannon = { $target } chiếu thẳng lộ tướng, ghim cả hai quân đứng chắn
clause-bottom-cannon = { $target } thành pháo giác, nhắm vào tướng ở tuyến đáy
clause-far-passed-pawn = { $target } là tốt thông sắp phong cấp
clause-passed-pawn = { $target } là tốt thông
clause-crossed-pawn = { $target } đã qua sông
clause-bind = { $target } ghim chặt { $other }
clause-king-attacker = { $target } tham gia tấn công quân chủ soái đối phương
clause-seventh-rank = { $target } chiếm hàng bảy
clause-deep-chariot = { $target } thọc sâu vào trận địa đối phương
clause-outpost = { $target } chiếm tiền đồn mà không tốt nào đuổi được
clause-crossed-horse = { $target } qua sông chiếm vị trí tốt
clause-doubled-pawns = { $opponent } bị tốt chồng ở cột { $what }
clause-isolated-pawn = { $target } bị cô lập
clause-slow-chariot = { $target } vẫn nằm ở góc, chậm xuất trận
clause-undeveloped = { $target } chưa được triển khai
clause-shut-out = { $target } bị bó, chỉ còn nhiều nhất một nước an toàn
clause-edge-knight = { $target } nằm ở biên, xa trận địa
clause-open-file = { $target } chiếm cột { $what } mà không có xe nào tranh chấp
clause-rib-file = { $target } chiếm lộ sườn
clause-river-rank = { $target } khống chế tuyến hà
clause-centre-pawn = { $target } chiếm không gian ở trung tâm
clause-space = { $target } chiếm không gian bên phần sân đối phương
clause-pawn-break = { $target } đột phá, đánh vào { $other }
clause-active-king = vua { $own } tích cực hơn trong tàn cuộc này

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
idea-overload = một quân phòng thủ của đối phương đang quá tải
idea-double-threat = hãy tạo hai mối đe dọa cùng lúc
idea-in-between = hãy tìm nước trung gian trước khi ăn lại
idea-opposition = hãy nghĩ đến thế đối vua
idea-king-safety = hãy lo an toàn cho quân chủ soái
idea-pawns = hãy phát huy các quân tốt
idea-develop = hãy triển khai thêm quân
idea-line = hãy chiếm một cột hoặc một hàng quan trọng
idea-space = hãy dùng tốt chiếm không gian
idea-pawn-break = hãy tìm nước đột phá bằng tốt
idea-improve = một quân của bạn có vị trí tốt hơn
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
