### English.

## Pieces: the plain name, and one and two of them being won. $side is white or black.

chess-king = king
    .one = a king
    .two = two kings
chess-queen = queen
    .one = a queen
    .two = two queens
chess-rook = rook
    .one = a rook
    .two = two rooks
chess-bishop = bishop
    .one = a bishop
    .two = two bishops
chess-knight = knight
    .one = a knight
    .two = two knights
chess-pawn = pawn
    .one = a pawn
    .two = two pawns
xiangqi-king = king
    .one = a king
    .two = two kings
xiangqi-advisor = advisor
    .one = an advisor
    .two = two advisors
xiangqi-elephant = elephant
    .one = an elephant
    .two = two elephants
xiangqi-horse = horse
    .one = a horse
    .two = two horses
xiangqi-chariot = chariot
    .one = a chariot
    .two = two chariots
xiangqi-cannon = cannon
    .one = a cannon
    .two = two cannons
xiangqi-pawn = pawn
    .one = a pawn
    .two = two pawns
# The cases that a piece has beyond its plain name. Each is an attribute of the pieces above, and a sentence asks for
# one by its suffix, as in $target-acc.
cases = { "" }

## Sides: as a subject, and as the owner of a piece.

side-white = White
    .owner = White's
side-red = Red
    .owner = Red's
side-black = Black
    .owner = Black's

## Sentences

# The nine digits of Red's files.
red-files = 123456789
the-king = the { $role }
on-square = the { $role } on { $square }
on-file = { $owner } { $role } on file { $file }
front-on-file = { $owner } front { $role } on file { $file }
rear-on-file = { $owner } rear { $role } on file { $file }

full-stop = .
between-sentences = { " " }
comma = { ", " }
and = { " and " }

allows = this allows { $line }
allows-because = this allows { $line }: { $why }
misses = this misses { $line }
misses-because = this misses { $line }: { $why }
# Stands for the moves of a line that is too long to spell out.
and-so-on = a line that begins with { $line }
# Puts a fact at the end of such a line.
in-the-end = in the final position { $why }
leaves-undefended = this leaves { $target } undefended: { $line } wins it
bad-exchange = this gives { $given } for { $won }: { $line } takes back
allows-mate = this allows mate in { $moves }: { $line }
misses-mate = this misses mate in { $moves }: { $line }
wins = { $side } wins { $what }
would-win = { $side } would win { $what }
in-return-for = { $won } for { $given }
material = material
chances-fall = { $owner } winning chances fall from { $from }% to { $to }%
best-reply = the best reply is { $line }
better = better was { $line }
# These three refute a move without giving the answer away.
there-is-mate = there is a forced mate to find
there-is-material = another move wins material
there-is-better = there is a better move

## Facts

clause-undefended = { $target } is undefended
clause-cheaper-attacker = { $attacker } takes { $target }, which is worth more
clause-outnumbered = { $target } has more attackers than defenders
clause-underdefended = { $target } is not defended well enough
clause-recapture = { $target } has just captured and can be taken back
clause-fork = { $attacker } forks { $other } and { $target }
clause-pin = { $attacker } pins { $target } to { $behind }
clause-pinned-defender = { $defender } is no defender, since { $attacker } pins it to { $behind }
clause-skewer = { $attacker } skewers { $front } and { $target } behind it
clause-discovered-attack = a discovered attack by { $attacker } hits { $target }
clause-trapped = { $target } is trapped
clause-removes-defender = { $target } loses its defender, { $defender }
clause-cannon-screen = { $attacker } attacks { $target } with { $screen } as its screen
clause-doubled-cannons = the doubled cannons give check, one as the screen of the other
clause-blocked-leg = { $horse } cannot help, since { $blocker } blocks its leg
clause-kings-bar-capture = { $defender } may not capture, since the kings would face each other
clause-kings-bar-escape = { $defender } may not step aside, since the kings would face each other
clause-back-rank = { $target } is shut in on the back rank by its own pieces
clause-mate-threat = { $side } threatens mate with { $what }
clause-checks = { $side } attacks the king with one check after another
clause-promotion = a pawn promotes on { $what }
clause-stalemate = the game is drawn by stalemate
clause-repetition = { $side } can draw by repetition
clause-perpetual = { $opponent } loses, since perpetual check and chase are forbidden

## Hints

idea-mate = look for mate in { $moves }
idea-capture = something is not defended well enough
idea-recapture = you can recapture
idea-fork = look for a fork: one piece attacking two
idea-pin = make use of a pin
idea-skewer = look for a skewer: two pieces on one line
idea-discovered-attack = look for a discovered attack
idea-trap = one of their pieces can be trapped
idea-remove-defender = get rid of a defender
idea-cannon = a cannon can use a screen
idea-promote = a pawn can promote
idea-attack-king = go after the king
idea-win-material = you can win material
idea-leave-check = find the best way out of check
idea-stop-mate = your opponent threatens mate
idea-save-piece = one of your pieces is in danger
idea-exchange = consider your captures
idea-check = consider your checks
idea-quiet = the best move is a quiet one: no capture, no check
idea-move-piece = move { $piece }
slower-mate = this mates too, but more slowly: there is a mate in { $moves }

## Headings

label-title = Game review
label-accuracy = Accuracy
label-winning-chances = Winning chances
judgement-inaccuracy = Inaccuracy
    .count = Inaccuracies
judgement-mistake = Mistake
    .count = Mistakes
judgement-blunder = Blunder
    .count = Blunders
label-moves = Moves
label-refutation = Refutation
label-best-line = Best line
label-no-moves = This game has no moves.
label-stopped = The review was stopped before the end of the game.

## Text that could not be read

fault-game-is-cut = the game is cut short at move { $place }: { $why }
fault-variation-is-cut = a variation is cut short at move { $place }: { $why }
# Heads the text that was left.
fault-unread = Not read
fault-illegal = that move is illegal
fault-ambiguous = more than one move fits
fault-unreadable = that is not a move
fault-misnumbered = a move is missing or misnumbered
fault-misplaced = a variation or comment has no move to belong to
fault-truncated = the file ends there
