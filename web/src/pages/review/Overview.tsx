import { Download, FileText, GraduationCap, Puzzle, ScanSearch } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { GameState, ReviewedMove } from '../../api/generated';
import { pageUrl, showInAddress } from '../../app/router';
import { type Arrow, GameBoard } from '../../board/GameBoard';
import { AdviserField } from '../../coach/AdviserField';
import { BoardBadge, GLYPH_OF } from '../../coach/grades';
import { arrowsOf } from '../../coach/marks';
import { coach } from '../../coach/requests';
import { tc } from '../../coach/texts';
import { opposite, SIDES } from '../../game/games';
import { lineFrom, type Tree, type TreeNode } from '../../game/tree';
import { t } from '../../i18n';
import { MoveList } from '../../moves/MoveList';
import { MoveSteps } from '../../moves/MoveSteps';
import { UnreadNote } from '../../moves/UnreadNote';
import { Button } from '../../ui/Button';
import { useSettled, useShortcuts } from '../../ui/hooks';
import { addressOf } from '../analyse/study';
import { ChancesGraph } from './ChancesGraph';
import { learnerOf, nextOf, pliesWhere, worthRetrying } from './mistakes';
import { gradeOf, MoveNote } from './MoveNote';
import { Progress } from './Progress';
import { RepertoireNote } from './RepertoireNote';
import { Summary } from './Summary';
import type { GrowingReview } from './useReview';

interface Props {
  state: GameState;
  tree: Tree;
  growing: GrowingReview;
  params: URLSearchParams;
}

/** Browsers ration changes to the address, and a held arrow key would use up the ration. */
const ADDRESS_DELAY = 120;

function arrowsFor(move?: ReviewedMove): Arrow[] {
  return move?.explanation && move.best ? [{ move: move.best, kind: 'hint' }, ...arrowsOf(move.marks)] : [];
}

/** The game with its graph, its figures, and the coach's word on each move. */
export function Overview({ state, tree, growing, params }: Props): VNode {
  const { id } = state;
  const { game } = tree;
  const { review, moves } = growing;
  const line = useMemo(() => lineFrom(tree.root), [tree]);
  const learner = learnerOf(state, review);
  const [chosen, setChosen] = useState(SIDES.find((side) => side === params.get('side')));
  const orientation = chosen ?? learner ?? 'white';

  // While one of the coach's lines is on the board, `ply` stays at the move that it is about.
  const linked = Number(params.get('ply'));
  const [{ ply, aside }, setView] = useState<{ ply: number; aside?: TreeNode }>({ ply: line[linked] ? linked : 0 });
  const played = line[ply] ?? tree.root;
  const node = aside ?? played;
  const move = moves[ply - 1];
  const goTo = (target = ply): void => setView({ ply: target });
  const select = (target: TreeNode): void =>
    line.includes(target) ? goTo(line.indexOf(target)) : setView({ ply, aside: target });

  const settledPly = useSettled(ply, ADDRESS_DELAY);
  const side = review && chosen === (learner ?? 'white') ? undefined : chosen;
  useEffect(() => showInAddress('/review', { game, id, side, ply: settledPly || undefined }), [settledPly, side]);

  useMemo(() => {
    line.slice(1).forEach((step, index) => {
      const judgement = moves[index]?.judgement;
      step.glyphs = judgement ? [GLYPH_OF[judgement]] : undefined;
    });
  }, [line, moves.length, review?.engine]);

  const nextMistake = nextOf(
    pliesWhere(moves, ({ explanation }) => explanation !== null),
    ply,
  );
  useShortcuts({ n: () => goTo(nextMistake), Escape: () => goTo(ply) });

  const [firstRetry] = worthRetrying(moves, learner);
  const practiceAddress = firstRetry ? pageUrl('/review', { game, id, retry: firstRetry }) : undefined;
  const grade = !aside && move && gradeOf(move);
  const download = (format: 'pgn' | 'html') =>
    ({
      look: 'tool',
      disabled: moves.length === 0,
      href: coach.reviewFile(id, game, format),
      download: `review-${id}.${format}`,
    }) as const;

  return (
    <div class={`stage review for-${game}`}>
      <div class="board-area">
        <GameBoard
          tree={tree}
          node={node}
          check={node.check}
          orientation={orientation}
          arrows={aside ? [] : arrowsFor(move)}
        >
          {grade && <BoardBadge game={game} orientation={orientation} move={move.move} grade={grade} />}
        </GameBoard>
        <ChancesGraph
          game={game}
          line={line}
          start={review?.start_chances ?? undefined}
          moves={moves}
          ply={ply}
          onSeek={goTo}
        />
      </div>
      <div class="panel">
        <Summary state={state} growing={growing} onVisit={(plies) => goTo(nextOf(plies, ply))} />
        <RepertoireNote game={game} departures={review?.repertoire} line={line} onSelect={select} />
        <UnreadNote unread={state.unread} />
        <AdviserField game={game} value={growing.engine} onChange={growing.setEngine} />
        <Progress growing={growing} />
        <MoveNote
          state={state}
          played={played}
          move={move}
          current={node}
          retryAddress={pageUrl('/review', { game, id, retry: ply })}
          practiceAddress={practiceAddress}
          onSelect={select}
          onNext={nextMistake ? () => goTo(nextMistake) : undefined}
        />
        <MoveList root={tree.root} edits={`${moves.length} ${review?.engine}`} current={played} onSelect={select} />
        <MoveSteps root={tree.root} current={node} onSelect={select} onFlip={() => setChosen(opposite(orientation))} />
        <div class="tools">
          <Button
            look="tool"
            icon={GraduationCap}
            label={tc('review.practise')}
            disabled={!firstRetry}
            href={practiceAddress}
          />
          <Button look="tool" icon={Puzzle} label={t('nav.puzzles')} href={pageUrl('/puzzles', { game })} />
          <Button
            look="tool"
            icon={ScanSearch}
            label={t('nav.analyse')}
            href={pageUrl('/analyse', { ...addressOf(tree, node), side: orientation })}
          />
          <Button icon={Download} label="PGN" {...download('pgn')} />
          <Button icon={FileText} label={tc('review.report')} {...download('html')} />
        </div>
      </div>
    </div>
  );
}
