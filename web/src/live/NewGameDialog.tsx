import type { Signal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameName, NewGame, Position, PositionSpec } from '../api/generated';
import { api } from '../api/http';
import { navigate, pageUrl, visit } from '../app/router';
import { GAME_NAMES, GAMES } from '../game/games';
import { formatNumber, t } from '../i18n';
import { formatSeconds } from '../i18n/words';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Segmented, Slider, TextField, Toggle } from '../ui/fields';
import { InlineError } from '../ui/Problem';
import { type ClockChoice, INCREMENTS, MINUTES, timeControlOf } from './choices';

type Start = 'usual' | 'chess960' | 'position';

interface Props {
  /** The game on the table, whose start is offered again. */
  previous: Position;
  clock: Signal<ClockChoice>;
  players: () => Pick<NewGame, 'white' | 'black'>;
  /** The fields that choose the players. */
  children: (game: GameName) => ComponentChildren;
  onClose: () => void;
}

function startOf({ game, chess960, start_fen }: Position): Start {
  if (chess960) return 'chess960';
  return start_fen === GAMES[game].startFen ? 'usual' : 'position';
}

/** Creates a game, and opens it on the page that is showing. */
export function NewGameDialog({ previous, clock, players, children, onClose }: Props): VNode {
  const [game, setGame] = useState(previous.game);
  const [start, setStart] = useState(startOf(previous));
  const [fen, setFen] = useState(previous.start_fen);
  const [error, setError] = useState<unknown>(null);

  async function create(): Promise<void> {
    const again = fen === previous.start_fen && previous.chess960;
    const position: PositionSpec =
      start === 'position' ? { game, fen, chess960: again } : { game, chess960: start === 'chess960' };
    const { id } = await api.createGame({ position, ...players(), time_control: timeControlOf(clock.value) });
    navigate(pageUrl(visit.value.path, { game, id, start: true }));
  }

  return (
    <Dialog title={t('setup.title')} onClose={onClose} onSubmit={() => void create().catch(setError)}>
      <Segmented
        label={t('game.label')}
        value={game}
        options={GAME_NAMES}
        name={(name) => t(`game.${name}`)}
        onChange={(name) => {
          setGame(name);
          setStart('usual');
          setFen(GAMES[name].startFen);
        }}
      />
      <Segmented<Start>
        label={t('setup.start')}
        value={start}
        options={GAMES[game].hasCastling ? ['usual', 'chess960', 'position'] : ['usual', 'position']}
        name={(option) => t(option === 'chess960' ? 'game.chess960' : `setup.${option}`)}
        onChange={setStart}
      />
      {start === 'position' && <TextField label="FEN" code value={fen} onChange={setFen} />}
      {children(game)}
      <ClockFields choice={clock} />
      <InlineError error={error} />
      <div class="dialog-buttons">
        <Button label={t('setup.create')} look="primary" />
      </div>
    </Dialog>
  );
}

function ClockFields({ choice }: { choice: Signal<ClockChoice> }): VNode {
  const { on, minutes, increment } = choice.value;
  const change = (changes: Partial<ClockChoice>): void => void (choice.value = { ...choice.value, ...changes });
  return (
    <>
      <Toggle label={t('setup.clock')} value={on} onChange={(on) => change({ on })} />
      {on && (
        <div class="field-pair">
          <Slider
            label={t('setup.minutes')}
            value={minutes}
            options={MINUTES}
            name={(value) => formatNumber(value)}
            onChange={(minutes) => change({ minutes })}
          />
          <Slider
            label={t('setup.increment')}
            value={increment}
            options={INCREMENTS}
            name={(seconds) => formatSeconds(seconds * 1000)}
            onChange={(increment) => change({ increment })}
          />
        </div>
      )}
    </>
  );
}
