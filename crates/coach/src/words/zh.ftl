### Simplified Chinese. The translation is model-made; en.ftl has the notes.

## Pieces

chess-king = 王
    .one = 一王
    .two = 两王
chess-queen = 后
    .one = 一后
    .two = 两后
chess-rook = 车
    .one = 一车
    .two = 两车
chess-bishop = 象
    .one = 一象
    .two = 两象
chess-knight = 马
    .one = 一马
    .two = 两马
chess-pawn = 兵
    .one = 一兵
    .two = 两兵
xiangqi-king = { $side ->
        [white] 帅
       *[black] 将
    }
    .one = 一{ xiangqi-king }
    .two = 两{ xiangqi-king }
xiangqi-advisor = { $side ->
        [white] 仕
       *[black] 士
    }
    .one = 一{ xiangqi-advisor }
    .two = 两{ xiangqi-advisor }
xiangqi-elephant = { $side ->
        [white] 相
       *[black] 象
    }
    .one = 一{ xiangqi-elephant }
    .two = 两{ xiangqi-elephant }
xiangqi-horse = 马
    .one = 一马
    .two = 两马
xiangqi-chariot = 车
    .one = 一车
    .two = 两车
xiangqi-cannon = 炮
    .one = 一炮
    .two = 两炮
xiangqi-pawn = { $side ->
        [white] 兵
       *[black] 卒
    }
    .one = 一{ xiangqi-pawn }
    .two = 两{ xiangqi-pawn }
cases = { "" }

## Sides

side-white = 白方
    .owner = 白方
side-red = 红方
    .owner = 红方
side-black = 黑方
    .owner = 黑方

## Sentences

red-files = 一二三四五六七八九
the-king = { $role }
on-square = { $square }的{ $role }
on-file = { $owner }{ $file }路{ $role }
front-on-file = { $owner }{ $file }路前{ $role }
rear-on-file = { $owner }{ $file }路后{ $role }

full-stop = 。
between-sentences = { "" }
comma = 、
and = 和

allows = 这步棋让对方可以走 { $line }
allows-because = 这步棋让对方可以走 { $line }：{ $why }
misses = 这步棋错过了 { $line }
misses-because = 这步棋错过了 { $line }：{ $why }
and-so-on = 以 { $line } 开始的变化
in-the-end = 最后{ $why }
leaves-undefended = 这步棋使{ $target }失去保护：{ $line } 可以吃掉它
bad-exchange = 这步棋用{ $given }换{ $won }：对方可用 { $line } 吃回
allows-mate = 这步棋让对方{ $moves }步成杀：{ $line }
misses-mate = 这步棋错过了{ $moves }步杀：{ $line }
wins = { $side }得{ $what }
would-win = { $side }本可得{ $what }
in-return-for = { $won }，只付出{ $given }
material = 子
chances-fall = { $owner }的胜率从{ $from }%降到{ $to }%
best-reply = 对方的最佳应着是 { $line }
better = 应走 { $line }
there-is-mate = 这里有杀棋
there-is-material = 另有一步棋可以得子
there-is-better = 还有更好的着法

## Facts

clause-undefended = { $target }没有保护
clause-cheaper-attacker = { $attacker }吃掉价值更高的{ $target }
clause-outnumbered = 攻击{ $target }的子比保护它的多
clause-underdefended = { $target }保护不足
clause-recapture = { $target }刚吃了子，可被吃回
clause-fork = { $attacker }同时攻击{ $other }和{ $target }
clause-pin = { $attacker }牵制{ $target }，后面是{ $behind }
clause-pinned-defender = { $defender }被{ $attacker }牵制，后面是{ $behind }，起不到保护作用
clause-skewer = { $attacker }串打{ $front }和后面的{ $target }
clause-discovered-attack = 闪开后{ $attacker }攻击{ $target }
clause-trapped = { $target }被困，无处可逃
clause-removes-defender = { $target }失去了{ $defender }的保护
clause-cannon-screen = { $attacker }以{ $screen }为炮架打{ $target }
clause-doubled-cannons = 重炮将军，前炮作后炮的炮架
clause-blocked-leg = { $horse }被{ $blocker }蹩住马腿，无法救援
clause-kings-bar-capture = { $defender }不能吃子，否则将帅照面
clause-kings-bar-escape = { $defender }不能躲开，否则将帅照面
clause-back-rank = { $target }被自己的棋子堵在底线
clause-mate-threat = { $side }威胁以 { $what } 成杀
clause-checks = { $side }连续将军
clause-promotion = 兵在{ $what }升变
clause-stalemate = 形成逼和
clause-repetition = { $side }可通过重复局面成和
clause-perpetual = { $opponent }因长将或长捉判负

## Hints

idea-mate = 找一找{ $moves }步杀
idea-capture = 对方有棋子保护不足
idea-recapture = 可以吃回一子
idea-fork = 找一找捉双的机会
idea-pin = 利用牵制
idea-skewer = 找一找串打的机会
idea-discovered-attack = 找一找闪击的机会
idea-trap = 可以困住对方一子
idea-remove-defender = 先消除对方的保护子
idea-cannon = 利用炮架
idea-promote = 有兵可以升变
idea-attack-king = 找一找将军和做杀的着法
idea-win-material = 有得子的机会
idea-leave-check = 找出最好的应将方法
idea-stop-mate = 对方正在叫杀
idea-save-piece = 你有一个棋子正受到威胁
idea-exchange = 考虑一下吃子的着法
idea-check = 考虑一下将军的着法
idea-quiet = 最好的是一步不吃子也不将军的棋
idea-move-piece = 走{ $piece }
slower-mate = 这步也能成杀，但慢了：有{ $moves }步杀

## Headings

label-title = 复盘
label-accuracy = 准确率
label-winning-chances = 胜率
judgement-inaccuracy = 缓着
    .count = 缓着
judgement-mistake = 错着
    .count = 错着
judgement-blunder = 败着
    .count = 败着
label-moves = 着法
label-refutation = 对方的应法
label-best-line = 最佳变化
label-no-moves = 这盘棋没有着法。
label-stopped = 复盘在终局前已停止。

## Text that could not be read

fault-game-is-cut = 棋谱在 { $place } 处中断：{ $why }
fault-variation-is-cut = 有一路变着在 { $place } 处中断：{ $why }
fault-unread = 未能读取的内容
fault-illegal = 这步棋不合规则
fault-ambiguous = 有不止一种走法与之相符
fault-unreadable = 这不是着法
fault-misnumbered = 缺少一步棋或回合数有误
fault-misplaced = 有变着或注释不属于任何一步棋
fault-truncated = 文件到此结束
