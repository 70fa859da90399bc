### Polish. The translation is model-made; en.ftl has the notes.

## Pieces

chess-king = król
    .one = króla
    .two = dwa króle
    .acc = króla
    .ins = królem
chess-queen = hetman
    .one = hetmana
    .two = dwa hetmany
    .acc = hetmana
    .ins = hetmanem
chess-rook = wieża
    .one = wieżę
    .two = dwie wieże
    .acc = wieżę
    .ins = wieżą
chess-bishop = goniec
    .one = gońca
    .two = dwa gońce
    .acc = gońca
    .ins = gońcem
chess-knight = skoczek
    .one = skoczka
    .two = dwa skoczki
    .acc = skoczka
    .ins = skoczkiem
chess-pawn = pion
    .one = piona
    .two = dwa piony
    .acc = piona
    .ins = pionem
xiangqi-king = generał
    .one = generała
    .two = dwóch generałów
    .acc = generała
    .ins = generałem
xiangqi-advisor = doradca
    .one = doradcę
    .two = dwóch doradców
    .acc = doradcę
    .ins = doradcą
xiangqi-elephant = słoń
    .one = słonia
    .two = dwa słonie
    .acc = słonia
    .ins = słoniem
xiangqi-horse = koń
    .one = konia
    .two = dwa konie
    .acc = konia
    .ins = koniem
xiangqi-chariot = rydwan
    .one = rydwan
    .two = dwa rydwany
    .acc = rydwan
    .ins = rydwanem
xiangqi-cannon = armata
    .one = armatę
    .two = dwie armaty
    .acc = armatę
    .ins = armatą
xiangqi-pawn = żołnierz
    .one = żołnierza
    .two = dwóch żołnierzy
    .acc = żołnierza
    .ins = żołnierzem
cases = acc ins

## Sides

side-white = białe
    .owner = białych
side-red = czerwone
    .owner = czerwonych
side-black = czarne
    .owner = czarnych

## Sentences

red-files = 123456789
the-king = { $role }
on-square = { $role } na { $square }
on-file = { $role } { $owner } na linii { $file }
front-on-file = { $role } { $owner } z przodu na linii { $file }
rear-on-file = { $role } { $owner } z tyłu na linii { $file }

full-stop = .
between-sentences = { " " }
comma = { ", " }
and = { " i " }

allows = to pozwala na { $line }
allows-because = to pozwala na { $line }: { $why }
misses = można było zagrać { $line }
misses-because = można było zagrać { $line }: { $why }
and-so-on = wariant zaczynający się od { $line }
in-the-end = w końcowej pozycji { $why }
leaves-undefended = to zostawia { $target-acc } bez obrony: nastąpi bicie { $line }
bad-exchange = to oddaje { $given } za { $won }: nastąpi odbicie { $line }
allows-mate = to pozwala na mata w { $moves }: { $line }
misses-mate = był mat w { $moves }: { $line }
wins = { $side } zdobywają { $what }
would-win = { $side } zdobyłyby { $what }
in-return-for = { $won } za { $given }
material = materiał
chances-fall = szanse { $owner } na wygraną spadają z { $from }% do { $to }%
best-reply = najlepsza odpowiedź to { $line }
better = lepsze było { $line }
there-is-mate = w tej pozycji jest forsowny mat
there-is-material = inny ruch zdobywa materiał
there-is-better = jest lepszy ruch

## Facts

clause-undefended = { $target } nie ma obrony
clause-cheaper-attacker = { $attacker } bije cenniejszą bierkę, { $target-acc }
clause-outnumbered = { $target } ma więcej napastników niż obrońców
clause-underdefended = { $target } ma za słabą obronę
clause-recapture = można odbić, bijąc { $target-acc }
clause-fork = { $attacker } atakuje naraz { $other-acc } i { $target-acc }
clause-pin = { $attacker } wiąże { $target-acc } z { $behind-ins }
clause-pinned-defender = { $defender } broni tylko pozornie, bo { $attacker } wiąże tę bierkę z { $behind-ins }
clause-skewer = { $attacker } atakuje { $front-acc }, a dalej na tej linii stoi { $target }
clause-discovered-attack = { $attacker } atakuje z odsłony { $target-acc }
clause-trapped = { $target } nie ma dokąd uciec
clause-removes-defender = { $target } traci obrońcę, którym jest { $defender }
clause-cannon-screen = { $attacker } atakuje { $target-acc }, mając za ekran { $screen-acc }
clause-doubled-cannons = szachują zdwojone armaty, jedna jest ekranem drugiej
clause-blocked-leg = { $horse } nie pomoże, bo { $blocker } blokuje mu nogę
clause-kings-bar-capture = { $defender } nie może bić, bo generałowie stanęliby naprzeciw siebie
clause-kings-bar-escape = { $defender } nie może odejść, bo generałowie stanęliby naprzeciw siebie
clause-back-rank = własne bierki zamykają { $target-acc } na ostatniej linii
clause-mate-threat = { $side } grożą matem { $what }
clause-checks = { $side } atakują serią szachów
clause-promotion = pion dochodzi do promocji na { $what }
clause-stalemate = partia kończy się patem
clause-repetition = { $side } mogą zremisować przez powtórzenie pozycji
clause-perpetual = { $opponent } przegrywają, bo wieczny szach i wieczny pościg są zakazane

## Hints

idea-mate = poszukaj mata w { $moves }
idea-capture = jakaś bierka przeciwnika jest za słabo broniona
idea-recapture = możesz odbić
idea-fork = poszukaj widełek: jedna bierka atakuje dwie
idea-pin = wykorzystaj związanie
idea-skewer = poszukaj szpili: dwie bierki stoją na jednej linii
idea-discovered-attack = poszukaj ataku z odsłony
idea-trap = można złapać jedną z figur przeciwnika
idea-remove-defender = pozbądź się obrońcy
idea-cannon = armata może skorzystać z ekranu
idea-promote = pion może dojść do promocji
idea-attack-king = szukaj szachów i gróźb mata
idea-win-material = możesz zdobyć materiał
idea-leave-check = znajdź najlepszą obronę przed szachem
idea-stop-mate = przeciwnik grozi matem
idea-save-piece = jedna z twoich figur jest zagrożona
idea-exchange = rozważ możliwe bicia
idea-check = rozważ możliwe szachy
idea-quiet = najlepszy jest cichy ruch: bez bicia i bez szacha
idea-move-piece = rusz się { $piece-ins }
slower-mate = to też prowadzi do mata, ale wolniej: jest mat w { $moves }

## Headings

label-title = Przegląd partii
label-accuracy = Dokładność
label-winning-chances = Szanse na wygraną
judgement-inaccuracy = Niedokładność
    .count = Niedokładności
judgement-mistake = Błąd
    .count = Błędy
judgement-blunder = Poważny błąd
    .count = Poważne błędy
label-moves = Ruchy
label-refutation = Obalenie
label-best-line = Najlepszy wariant
label-no-moves = Ta partia nie ma ruchów.
label-stopped = Przegląd przerwano przed końcem partii.

## Text that could not be read

fault-game-is-cut = zapis partii urywa się na ruchu { $place }: { $why }
fault-variation-is-cut = wariant urywa się na ruchu { $place }: { $why }
fault-unread = Nie odczytano
fault-illegal = ten ruch jest niedozwolony
fault-ambiguous = pasuje do niego więcej niż jeden ruch
fault-unreadable = to nie jest zapis ruchu
fault-misnumbered = brakuje ruchu lub ma on zły numer
fault-misplaced = wariant lub komentarz nie należy do żadnego ruchu
fault-truncated = plik kończy się w tym miejscu
