import type { ComponentChildren, ComponentProps, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Side } from '../api/generated';
import { GameBoard } from '../board/GameBoard';
import { opposite } from '../game/games';
import type { TreeNode } from '../game/tree';
import { t } from '../i18n';
import { colorOf, failureText } from '../i18n/words';
import { OpeningCaption, Verdict } from '../moves/captions';
import { MoveList } from '../moves/MoveList';
import { MoveSteps } from '../moves/MoveSteps';
import { UnreadNote } from '../moves/UnreadNote';
import { Button } from '../ui/Button';
import { useInView } from '../ui/hooks';
import { Afterwards } from './Afterwards';
import { PlayerBar } from './PlayerBar';
import type { LiveGame } from './useLiveGame';

interface Props {
  live: LiveGame;
  /** The side that sits at the bottom until the board is flipped. */
  bottom: Side;
  paused?: boolean;
  board?: Pick<ComponentProps<typeof GameBoard>, 'mover' | 'legal' | 'arrows' | 'onMove'>;
  /** A position off the game's line, to show in place of the latest. */
  aside?: TreeNode;
  /** Something to say in place of whose move it is. */
  status?: ComponentChildren;
  /** What to offer once the game is over, in place of the usual buttons. */
  afterwards?: VNode;
  /** The controls under the move list. */
  children: ComponentChildren;
}

/** A game in progress: the board, both players, the moves and the state of play. */
export function Table({ live, bottom, paused = false, board, aside, status, afterwards, children }: Props): VNode {
  const { state, tree, node, atLatest, view } = live;
  const [flipped, setFlipped] = useState(false);
  const orientation = flipped ? opposite(bottom) : bottom;
  return (
    <div class={`stage table for-${tree.game}`}>
      <PlayerBar key={opposite(orientation)} live={live} side={opposite(orientation)} paused={paused} />
      <div class="board-area">
        <GameBoard
          tree={tree}
          node={node}
          check={atLatest ? state.position.check : node.check}
          orientation={orientation}
          {...(atLatest && (aside ? { node: aside, check: aside.check } : board))}
        />
      </div>
      <PlayerBar key={orientation} live={live} side={orientation} paused={paused} />
      <div class="panel">
        <UnreadNote unread={live.unread} />
        <OpeningCaption position={state.position} />
        <MoveList root={tree.root} current={node} onSelect={view} />
        <MoveSteps root={tree.root} current={node} onSelect={view} onFlip={() => setFlipped(!flipped)} />
        <div class="status" role="status">
          <Status live={live}>{status}</Status>
        </div>
        {state.position.outcome && (afterwards ?? <Afterwards live={live} />)}
        {children}
      </div>
    </div>
  );
}

function Status({ live, children }: { live: LiveGame; children: ComponentChildren }): VNode {
  const { game, outcome, turn, check } = live.state.position;
  const warning = useInView<HTMLDivElement>(live.failure);
  if (outcome) return <Verdict game={game} outcome={outcome} />;
  if (live.failure) {
    return (
      <div ref={warning} class="warning">
        <p>{failureText(live.failure, game)}</p>
        <Button label={t('common.retry')} onClick={live.retry} />
      </div>
    );
  }
  if (children) return <>{children}</>;
  return (
    <p class="turn">
      <span class={`dot ${colorOf(game, turn)}`} />
      {t(`toMove.${colorOf(game, turn)}`)}
      {check && <b>{t('play.check')}</b>}
    </p>
  );
}
