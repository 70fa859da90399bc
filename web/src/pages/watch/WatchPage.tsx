import { Pause, Play, Plus, StepForward } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameState, NewGame } from '../../api/generated';
import { api } from '../../api/http';
import { send } from '../../api/socket';
import { positionIn, type Visit } from '../../app/router';
import { stored } from '../../app/stored';
import { SIDES } from '../../game/games';
import { t } from '../../i18n';
import { formatSeconds, sideName } from '../../i18n/words';
import { playerOf, storedClock, storedEngine, timeControlOf } from '../../live/choices';
import { EngineFields } from '../../live/EngineFields';
import { NewGameDialog } from '../../live/NewGameDialog';
import { Table } from '../../live/Table';
import { useEngineTurns, useLiveGame } from '../../live/useLiveGame';
import { useOpenedGame } from '../../live/useOpenedGame';
import { Button } from '../../ui/Button';
import { Slider } from '../../ui/fields';
import { Pending } from '../../ui/Problem';
import { ScoreGraph } from './ScoreGraph';

/** Milliseconds between moves. */
const PAUSES = [0, 250, 500, 1000, 2000, 3000, 5000];

const engines = { white: storedEngine('watch.white', 12), black: storedEngine('watch.black', 9) };
const clock = storedClock('watch.clock');
const pace = stored('watch.pace', { pause: 500 }, { pause: PAUSES });

function chosenPlayers(): Pick<NewGame, 'white' | 'black'> {
  const clocked = clock.value.on;
  return { white: playerOf(engines.white.value, clocked), black: playerOf(engines.black.value, clocked) };
}

function openGame(params: URLSearchParams): Promise<GameState> {
  if (params.has('id')) return api.game(Number(params.get('id')));
  return api.createGame({ position: positionIn(params), ...chosenPlayers(), time_control: timeControlOf(clock.value) });
}

export function WatchPage({ visit }: { visit: Visit }): VNode {
  const { value, error } = useOpenedGame(visit, openGame);
  return value ? <Watch initial={value} start={visit.params.has('start')} /> : <Pending error={error} />;
}

function Watch({ initial, start }: { initial: GameState; start: boolean }): VNode {
  const live = useLiveGame(initial);
  const { revision, position } = live.state;
  const [started, setStarted] = useState(start);
  const [stepFrom, setStepFrom] = useState<number | null>(null);
  const [choosing, setChoosing] = useState(false);
  const over = position.outcome !== null;
  const running = started && !over;
  const stepping = stepFrom === revision;
  useEngineTurns(live, running || stepping, stepping ? 0 : pace.value.pause);

  function startOrPause(): void {
    if (running) send({ type: 'stop' });
    setStepFrom(running ? null : revision);
    setStarted(!running);
  }

  function step(): void {
    setStarted(false);
    setStepFrom(revision);
  }

  return (
    <Table live={live} bottom="white" paused={!running && !stepping}>
      <ScoreGraph live={live} />
      <div class="pace">
        <Slider
          label={t('watch.pace')}
          value={pace.value.pause}
          options={PAUSES}
          name={formatSeconds}
          onChange={(pause) => (pace.value = { pause })}
        />
      </div>
      <div class="tools spaced">
        <Button
          look="primary"
          icon={running ? Pause : Play}
          label={t(running ? 'watch.pause' : 'watch.start')}
          disabled={over}
          onClick={startOrPause}
        />
        <Button repeatable icon={StepForward} label={t('watch.step')} disabled={over} onClick={step} />
        <Button icon={Plus} label={t('setup.title')} onClick={() => setChoosing(true)} />
      </div>
      {choosing && (
        <NewGameDialog previous={position} clock={clock} players={chosenPlayers} onClose={() => setChoosing(false)}>
          {(game) =>
            SIDES.map((side) => (
              <fieldset key={side} class="field-group">
                <legend>{sideName(game, side)}</legend>
                <EngineFields game={game} choice={engines[side]} clocked={clock.value.on} />
              </fieldset>
            ))
          }
        </NewGameDialog>
      )}
    </Table>
  );
}
