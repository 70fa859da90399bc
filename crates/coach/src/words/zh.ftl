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
better-because = 应走 { $line }：{ $why }
after-this = 走了这步棋，{ $why }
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
clause-overloaded = { $defender }负担过重，要同时保护{ $other }和{ $target }
clause-double-threat = { $other }和{ $target }同时被捉
clause-hunted = { $attacker }追捉{ $target }，此子最终难保
clause-threat = { $attacker }捉{ $target }，解捉要付出别的代价
clause-in-between = 先走一步过门，再吃回{ $target }
clause-en-passant = { $target }被吃过路兵
clause-costly-pawn = { $pawn }直奔升变，要挡住它只能弃掉{ $target }
clause-tempo = { $attacker }赶走{ $target }，抢得先手
clause-king-driven = { $attacker }将军，迫使对方主帅离位
clause-won-ending = 剩下的残局是{ $side }必胜
clause-drawn-ending = 剩下的残局是例和
clause-fifty-moves = 五十回合内没有吃子也没有动兵，按五十回合规则判和
clause-sixty-moves = 六十回合内没有吃子，按自然限着判和
clause-fifty-moves-near = 已有{ $what }回合没有吃子也没有动兵，满五十回合即按规则判和
clause-sixty-moves-near = 已有{ $what }回合没有吃子，满六十回合即按自然限着判和
clause-count-restarts = 回合数重新计算
clause-trade-pawn-ending = 兑子后形成对{ $side }有利的兵残局
clause-trade-ends-attack = { $side }兑掉了对方的一个攻杀子力
clause-trade-ahead = { $side }子力占优，兑子对其有利
clause-trade-bishop-pair = 兑子后只有{ $side }保有双象
clause-trade-active-piece = { $side }用位置较差的子兑掉了对方更灵活的子
clause-trade-idle-piece = { $side }用尚未出动的子兑掉了对方已出动的子
clause-trade-centre-pawn = { $side }用侧翼的兵换得中兵
clause-hollow-cannon = { $target }成为空头炮，任何棋子垫在中间都会成为炮架
clause-opposition = { $side }取得对王
clause-shelter = { $their }的王在{ $what }线失去了兵的掩护
clause-cannot-castle = { $their }的王滞留中路，不能易位
clause-uncastled = { $their }的王仍在中路，没有易位
clause-exposed-king = { $their }的主帅离位，暴露在外
clause-missing-advisor = { $opponent }缺士，难以抵挡{ $other }
clause-missing-elephant = { $opponent }缺象，难以抵挡{ $other }
clause-palace-horse = { $target }成了窝心马，堵住了自己的将和士
clause-central-cannon = { $target }镇住将门，牵制着中间的两个子
clause-bottom-cannon = { $target }成为沉底炮，威胁底线
clause-far-passed-pawn = { $target }是即将升变的通路兵
clause-passed-pawn = { $target }是通路兵
clause-crossed-pawn = { $target }已经过河
clause-bind = { $target }牵制住{ $other }
clause-king-attacker = { $target }参与攻杀
clause-seventh-rank = { $target }占据次底线
clause-deep-chariot = { $target }深入对方阵地
clause-outpost = { $target }占据前哨，没有兵能赶走它
clause-crossed-horse = { $target }过河占据要点
clause-doubled-pawns = { $opponent }在{ $what }线形成叠兵
clause-isolated-pawn = { $target }成为孤兵
clause-slow-chariot = { $target }仍在原位，出车太慢
clause-undeveloped = { $target }尚未出动
clause-shut-out = { $target }受困，至多只有一步安全的着法
clause-edge-knight = { $target }偏处边线，难以发挥作用
clause-open-file = { $target }控制{ $what }线，对方没有车与之对抗
clause-rib-file = { $target }占据肋道
clause-river-rank = { $target }控制河界
clause-centre-pawn = { $target }占据中心
clause-space = { $target }在对方半场取得空间
clause-pawn-break = { $target }冲击{ $other }，形成突破
clause-active-king = 残局中{ $own }的王更为活跃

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
idea-overload = 对方有一个防守子负担过重
idea-double-threat = 同时制造两个威胁
idea-in-between = 吃回之前，先找一步过门
idea-opposition = 想一想对王
idea-king-safety = 注意主帅的安全
idea-pawns = 发挥兵的作用
idea-develop = 出动新的子力
idea-line = 抢占一条要道
idea-space = 挺兵争取空间
idea-pawn-break = 寻找兵的突破
idea-improve = 你有一个子可以走到更好的位置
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
