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
better-because = better was { $line }: { $why }
after-this = after this move { $why }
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
clause-overloaded = { $defender } is overloaded, having to guard both { $other } and { $target }
clause-double-threat = { $other } and { $target } are both threatened
clause-hunted = { $attacker } goes after { $target }, which falls in the end
clause-threat = { $attacker } threatens { $target }, and parrying that costs something else
clause-in-between = an in-between move comes first, and { $target } is taken only afterwards
clause-en-passant = { $target } is taken en passant
clause-costly-pawn = { $pawn } runs for promotion, and stopping it costs { $target }
clause-tempo = { $attacker } drives { $target } away with gain of time
clause-king-driven = { $attacker } checks and forces the king to move
clause-won-ending = the ending that is left is a known win for { $side }
clause-drawn-ending = the ending that is left is a known draw
clause-fifty-moves = the fifty-move rule draws the game, since fifty moves have passed with no capture or pawn move
clause-sixty-moves = the move limit draws the game, since sixty moves have passed with no capture
clause-fifty-moves-near = { $what } moves have passed with no capture or pawn move, and at fifty the fifty-move rule draws the game
clause-sixty-moves-near = { $what } moves have passed with no capture, and at sixty the move limit draws the game
clause-count-restarts = the count starts again
clause-trade-pawn-ending = the exchange leaves a pawn ending that suits { $side }
clause-trade-ends-attack = the exchange rids { $side } of a piece that was attacking the king
clause-trade-ahead = the exchange suits { $side }, who is ahead in material
clause-trade-bishop-pair = the exchange leaves only { $side } with the pair of bishops
clause-trade-active-piece = { $side } exchanges a piece with few moves for a more active one
clause-trade-idle-piece = { $side } exchanges an undeveloped piece for a developed one
clause-trade-centre-pawn = { $side } gets a centre pawn for one from the flank
clause-hollow-cannon = { $target } faces the king on an empty file, where any piece that steps between becomes its screen
clause-opposition = { $side } has the opposition
clause-shelter = { $their } king has lost its pawn cover on the { $what }-file
clause-cannot-castle = { $their } king is stuck in the centre and cannot castle
clause-uncastled = { $their } king stays uncastled in the centre
clause-exposed-king = { $their } king is out of its shelter
clause-missing-advisor = { $opponent } is short of advisors against the attack of { $other }
clause-missing-elephant = { $opponent } is short of elephants against { $other }
clause-palace-horse = { $target } stands in the centre of the palace, in the way of its own king and advisors
clause-central-cannon = { $target } bears down on the king's file and ties down both pieces in front of it
clause-bottom-cannon = { $target } aims at the king along the back rank
clause-far-passed-pawn = { $target } is passed and close to promotion
clause-passed-pawn = { $target } is a passed pawn
clause-crossed-pawn = { $target } is across the river
clause-bind = { $target } keeps { $other } pinned
clause-king-attacker = { $target } joins in an attack on the king
clause-seventh-rank = { $target } holds the seventh rank
clause-deep-chariot = { $target } is deep in the other camp
clause-outpost = { $target } has an outpost where no pawn can attack it
clause-crossed-horse = { $target } has a post across the river
clause-doubled-pawns = { $opponent } has doubled pawns on the { $what }-file
clause-isolated-pawn = { $target } is isolated
clause-slow-chariot = { $target } is still in its corner, out of play
clause-undeveloped = { $target } is left undeveloped
clause-shut-out = { $target } is shut in, with one safe move at most
clause-edge-knight = { $target } is out of play on the edge of the board
clause-open-file = { $target } holds the { $what }-file, with no rook to oppose it
clause-rib-file = { $target } holds a file that leads into the palace
clause-river-rank = { $target } controls the bank of the river
clause-centre-pawn = { $target } holds space in the centre
clause-space = { $target } gains space in the other side's half
clause-pawn-break = { $target } strikes at { $other }, a pawn break
clause-active-king = { $own } king is the more active one in this ending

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
idea-overload = one of their defenders has too much to do
idea-double-threat = make two threats at once
idea-in-between = look for an in-between move before you take back
idea-opposition = think of the opposition
idea-king-safety = see to your king's safety
idea-pawns = make more of your pawns
idea-develop = bring a new piece into play
idea-line = take hold of a file or a rank
idea-space = gain space with a pawn
idea-pawn-break = look for a pawn break
idea-improve = one of your pieces has a better square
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
