import { Flag, Handshake, Lightbulb, Plus, TriangleAlert, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Action, GameState } from '../../api/generated';
import { api } from '../../api/http';
import type { Visit } from '../../app/router';
import type { Arrow } from '../../board/GameBoard';
import { SIDES } from '../../game/games';
import { endOfLine, specOf } from '../../game/tree';
import { t } from '../../i18n';
import { sideName } from '../../i18n/words';
import { NewGameDialog } from '../../live/NewGameDialog';
import { Table } from '../../live/Table';
import { useEngineTurns, useLiveGame } from '../../live/useLiveGame';
import { useOpenedGame } from '../../live/useOpenedGame';
import { MoveBox } from '../../moves/MoveBox';
import { Button } from '../../ui/Button';
import { useConfirm } from '../../ui/Dialog';
import { report } from '../../ui/notices';
import { Pending } from '../../ui/Problem';
import { NextLevel } from './NextLevel';
import { PlayerFields } from './PlayerFields';
import { chosenPlayers, clock, openGame, unfinished } from './start';
import { useHint } from './useHint';

/** Lets the player's piece land before the reply takes off. */
const REPLY_PAUSE = 200;

export function PlayPage({ visit }: { visit: Visit }): VNode {
  const { value, error } = useOpenedGame(visit, openGame);
  return value ? <Play initial={value} /> : <Pending error={error} />;
}

function Play({ initial }: { initial: GameState }): VNode {
  const live = useLiveGame(initial);
  const { state, tree } = live;
  const { game, turn, legal, moves, outcome } = state.position;
  const [hint, askHint] = useHint(live);
  const [confirmation, confirm] = useConfirm();
  const [choosing, setChoosing] = useState(false);
  useEngineTurns(live, true, REPLY_PAUSE);

  const people = SIDES.filter((side) => state[side].player?.type === 'human');
  const me = people.includes(turn) ? turn : (people[0] ?? turn);
  const myTurn = me === turn && !outcome;
  const iHaveMoved = moves.length > (people.length === 1 && me === turn ? 1 : 0);
  const losing = myTurn ? legal.filter(({ loses }) => loses) : [];

  const inProgress = moves.length > 0 && !outcome;
  useLayoutEffect(() => {
    unfinished.value = { ...unfinished.value, [game]: inProgress ? state.id : 0 };
  }, [inProgress]);

  async function isLosing(text: string): Promise<boolean> {
    if (losing.length === 0) return false;
    const spec = specOf(tree, endOfLine(tree.root));
    const meant = (await api.position({ ...spec, moves: [...spec.moves, text] })).moves.at(-1);
    return losing.some(({ move }) => move === meant?.move);
  }

  async function play(move: string): Promise<void> {
    const question = { title: t('play.losingTitle'), text: t('play.losingText'), answer: t('play.playAnyway') };
    if (!(await isLosing(move)) || (await confirm(question))) await live.act({ type: 'move', move });
  }

  const act = (action: Action): void => void live.act(action).catch(report);

  async function resign(): Promise<void> {
    const title = people.length === 1 ? t('play.resignTitle') : t('play.resignAs', { side: sideName(game, me) });
    if (await confirm({ title, answer: t('play.resign') })) act({ type: 'resign', side: me });
  }

  async function offerDraw(): Promise<void> {
    const offered = people.length === 1 || (await confirm({ title: t('play.drawTitle'), answer: t('play.agree') }));
    if (offered) act({ type: 'offer-draw' });
  }

  const arrows = losing.map(({ move }): Arrow => ({ move, kind: 'losing' }));
  if (hint) arrows.push({ move: hint.move, kind: 'hint' });
  const board = {
    mover: outcome ? undefined : me,
    legal: myTurn ? legal.map(({ move }) => move) : [],
    arrows,
    onMove: (move: string) => play(move).catch(report),
  };
  const status = (hint || losing.length > 0) && (
    <>
      {losing.length > 0 && (
        <p class="warning">
          <TriangleAlert aria-hidden="true" />
          {t('play.losingWarning', { moves: losing.map(({ text }) => text).join(', ') })}
        </p>
      )}
      {hint && (
        <p class="turn">
          <Lightbulb aria-hidden="true" />
          {t('play.hintIs', { move: hint.text })}
        </p>
      )}
    </>
  );

  return (
    <Table
      live={live}
      bottom={people[0] ?? 'white'}
      board={board}
      status={status}
      afterwards={<NextLevel state={state} />}
    >
      <MoveBox legal={myTurn ? legal : []} onMove={play} />
      <div class="tools">
        <Button look="tool" icon={Plus} label={t('setup.title')} onClick={() => setChoosing(true)} />
        <Button
          look="tool"
          icon={Undo2}
          label={t('play.takeBack')}
          disabled={!iHaveMoved}
          onClick={() => act({ type: 'take-back' })}
        />
        <Button
          look="tool"
          icon={Lightbulb}
          label={t('play.hint')}
          disabled={!myTurn || !live.atLatest}
          onClick={askHint}
        />
        <Button
          look="tool"
          icon={Handshake}
          label={t('play.offerDraw')}
          disabled={!inProgress}
          onClick={() => void offerDraw()}
        />
        <Button
          look="tool"
          icon={Flag}
          label={t('play.resign')}
          disabled={outcome !== null}
          onClick={() => void resign()}
        />
      </div>
      {confirmation}
      {choosing && (
        <NewGameDialog
          previous={state.position}
          clock={clock}
          players={chosenPlayers}
          onClose={() => setChoosing(false)}
        >
          {(chosen) => <PlayerFields game={chosen} />}
        </NewGameDialog>
      )}
    </Table>
  );
}
