import { Flag, Handshake, Lightbulb, Plus, TriangleAlert, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Action, GameState } from '../../api/generated';
import { lazy } from '../../app/lazy';
import type { Visit } from '../../app/router';
import { changeSettings, settings } from '../../app/settings';
import type { Arrow } from '../../board/GameBoard';
import { arrowsOf } from '../../coach/marks';
import { useHints } from '../../coach/hints';
import { SIDES } from '../../game/games';
import { endOfLine, specOf, type TreeNode } from '../../game/tree';
import { t } from '../../i18n';
import { sideName } from '../../i18n/words';
import { NewGameDialog } from '../../live/NewGameDialog';
import { Table } from '../../live/Table';
import { useEngineTurns, useLiveGame } from '../../live/useLiveGame';
import { useOpenedGame } from '../../live/useOpenedGame';
import { MoveBox } from '../../moves/MoveBox';
import { positionAfter } from '../../moves/typed';
import { Button } from '../../ui/Button';
import { useConfirm } from '../../ui/Dialog';
import { Toggle } from '../../ui/fields';
import { report } from '../../ui/notices';
import { Pending } from '../../ui/Problem';
import { NextLevel } from './NextLevel';
import { PlayerFields } from './PlayerFields';
import { chosenPlayers, clock, openGame, unfinished } from './start';
import { useGuard } from './useGuard';

/** Lets the player's piece land before the reply takes off. */
const REPLY_PAUSE = 200;

const GuardNote = lazy(async () => (await import('./GuardNote')).GuardNote);

export function PlayPage({ visit }: { visit: Visit }): VNode {
  const { value, error } = useOpenedGame(visit, openGame);
  return value ? <Play initial={value} /> : <Pending error={error} />;
}

function Play({ initial }: { initial: GameState }): VNode {
  const live = useLiveGame(initial);
  const { state, tree } = live;
  const { game, turn, legal, moves, outcome } = state.position;
  const latest = endOfLine(tree.root);
  const spec = specOf(tree, latest);
  const hints = useHints(spec, state.revision);
  const guard = useGuard(live);
  const { warning } = guard;
  const [refuting, setRefuting] = useState<TreeNode>();
  useLayoutEffect(() => setRefuting(undefined), [warning]);
  const [confirmation, confirm] = useConfirm();
  const [choosing, setChoosing] = useState(false);
  const [takingBack, setTakingBack] = useState(false);
  useEngineTurns(live, !guard.holding, REPLY_PAUSE);

  const people = SIDES.filter((side) => state[side].player?.type === 'human');
  const me = people.includes(turn) ? turn : (people[0] ?? turn);
  const myTurn = me === turn && !outcome;
  const iHaveMoved = moves.length > (people.length === 1 && me === turn ? 1 : 0);
  const losing = myTurn ? legal.filter(({ loses }) => loses) : [];

  const inProgress = moves.length > 0 && !outcome;
  useLayoutEffect(() => {
    unfinished.value = { ...unfinished.value, [game]: inProgress ? state.id : 0 };
  }, [inProgress]);

  async function play(move: string): Promise<void> {
    const loses = losing.some((other) => other.move === move);
    const question = { title: t('play.losingTitle'), text: t('play.losingText'), answer: t('play.playAnyway') };
    if (!loses || (await confirm(question))) await guard.play(move);
  }

  async function playTyped(text: string): Promise<void> {
    // Out of turn there is no position to read it in, and the server's refusal says so.
    const meant = myTurn ? (await positionAfter(spec, [text])).moves.at(-1) : undefined;
    await play(meant?.move ?? text);
  }

  function view(node: TreeNode): void {
    live.view(node);
    setRefuting(undefined);
  }

  const act = (action: Action): void => void live.act(action).catch(report);

  async function takeBack(): Promise<void> {
    // This drops a premove at once, or a reply that is already on its way would set it off.
    setTakingBack(true);
    await live.act({ type: 'take-back' }).catch(report);
    setTakingBack(false);
  }

  async function resign(): Promise<void> {
    const title = people.length === 1 ? t('play.resignTitle') : t('play.resignAs', { side: sideName(game, me) });
    if (await confirm({ title, answer: t('play.resign') })) act({ type: 'resign', side: me });
  }

  async function offerDraw(): Promise<void> {
    const offered = people.length === 1 || (await confirm({ title: t('play.drawTitle'), answer: t('play.agree') }));
    if (offered) act({ type: 'offer-draw' });
  }

  const arrows = losing.map(({ move }): Arrow => ({ move, kind: 'losing' }));
  const board = {
    mover: outcome || warning || takingBack ? undefined : me,
    legal: myTurn ? legal : [],
    arrows: [...arrows, ...hints.arrows, ...arrowsOf(warning?.marks ?? [])],
    onMove: (move: string) => play(move).catch(report),
  };
  const status = (hints.note !== undefined || losing.length > 0) && (
    <>
      {losing.length > 0 && (
        <p class="warning">
          <TriangleAlert aria-hidden="true" />
          {t('play.losingWarning', { moves: losing.map(({ text }) => text).join(', ') })}
        </p>
      )}
      {hints.note}
    </>
  );

  return (
    <Table
      live={{ ...live, view }}
      bottom={people[0] ?? 'white'}
      paused={guard.holding && people.length === 1}
      board={board}
      aside={warning && refuting}
      status={status}
      afterwards={<NextLevel live={live} />}
    >
      {warning && (
        <GuardNote
          warning={warning}
          blunder={latest}
          current={refuting ?? latest}
          onShow={(node) => {
            live.view(latest);
            setRefuting(node);
          }}
          onTakeBack={() => void takeBack()}
          onPlayOn={guard.release}
        />
      )}
      <MoveBox legal={myTurn ? legal : []} onMove={playTyped} />
      <div class="guard-switch">
        <Toggle label={t('play.guard')} value={settings.value.guard} onChange={(guard) => changeSettings({ guard })} />
      </div>
      <div class="tools">
        <Button look="tool" icon={Plus} label={t('setup.title')} onClick={() => setChoosing(true)} />
        <Button
          look="tool"
          icon={Undo2}
          label={t('play.takeBack')}
          disabled={!iHaveMoved}
          onClick={() => void takeBack()}
        />
        <Button
          look="tool"
          icon={Lightbulb}
          label={t('play.hint')}
          disabled={!myTurn || !live.atLatest || !hints.more}
          onClick={hints.reveal}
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
