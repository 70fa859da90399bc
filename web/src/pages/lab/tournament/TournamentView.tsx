import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Pairings } from '../../../api/generated';
import { stored } from '../../../app/stored';
import { formatNumber } from '../../../i18n';
import { Select, Slider, TextField } from '../../../ui/fields';
import { InlineError } from '../../../ui/Problem';
import type { LabPosition } from '../position';
import { PositionFields } from '../PositionFields';
import { RunButton } from '../RunButton';
import { text } from '../texts';
import { Games, Keeping } from './Games';
import { type Focus, type Hall, HALLS, type Results } from './hall';
import { LineUp, lineUpFor } from './LineUp';
import { namesOf } from './names';
import { Crosstable, Forfeits, Ranking } from './Tables';

const PAIRINGS: Pairings[] = ['round-robin', 'gauntlet'];
const GAME_COUNTS = [2, 4, 6, 10, 20, 40, 100, 200];
/** Any number of so many digits is exact in JSON. */
const SEED = /^\d{0,15}$/;

const terms = stored<{ pairings: Pairings; games: number }>(
  'lab.tournament',
  { pairings: 'round-robin', games: 4 },
  { pairings: PAIRINGS, games: GAME_COUNTS },
);
const typedSeed = signal('');

function statusOf({ standings: { games, total, repeated }, seed, done }: Results, running: boolean): string {
  const ending = done ? (games < total ? 'outOfTime' : 'finished') : 'stopped';
  const sentences = [
    text('match.played', { played: games, games: total }),
    repeated > 0 && text('tournament.repeated', { repeated }),
    !running && text(`tournament.${ending}`),
    text('tournament.seedUsed', { seed }),
  ];
  return sentences.filter(Boolean).join(' ');
}

export function TournamentView({ start }: { start: LabPosition }): VNode {
  const { game } = start.position;
  const hall = HALLS[game];
  const [results, running] = [hall.results.value, hall.running.value];
  const [players, seed] = [lineUpFor(game), typedSeed.value.trim()];
  const { pairings, games } = terms.value;
  const pairs = pairings === 'gauntlet' ? players.length - 1 : (players.length * (players.length - 1)) / 2;

  return (
    <>
      <div class="lab-main tournament">
        <div class="card fields">
          <div class="run-head">
            <RunButton
              run={{ running, stop: () => hall.stop() }}
              label={text('tournament.start')}
              disabled={players.length < 2 || !SEED.test(seed)}
              onStart={() =>
                hall.start({ position: start.spec, players, pairings, games, seed: seed ? Number(seed) : undefined })
              }
            />
            <div class="run-status">
              <p class="aside" role="status" aria-busy={running}>
                {results ? statusOf(results, running) : text('tournament.empty')}
              </p>
              {running && (
                <progress
                  aria-label={text('field.progress')}
                  value={results ? results.standings.games / results.standings.total : 0}
                />
              )}
            </div>
          </div>
          <InlineError error={hall.error.value} />
          {results && results.games.length > 0 && <Keeping key={results.started} results={results} />}
        </div>
        {results && <Outcome key={results.started} hall={hall} results={results} />}
      </div>
      <div class="lab-side">
        <div class="card fields">
          <LineUp game={game} gauntlet={pairings === 'gauntlet'} />
        </div>
        <div class="card fields">
          <Select
            label={text('tournament.pairings')}
            value={pairings}
            options={PAIRINGS}
            name={(name) => text(`tournament.${name}`)}
            onChange={(pairings) => (terms.value = { pairings, games })}
          />
          <Slider
            label={text('tournament.gamesEach')}
            value={games}
            options={GAME_COUNTS}
            name={(count) => formatNumber(count)}
            onChange={(games) => (terms.value = { pairings, games })}
          />
          <p class="aside">
            {text('tournament.total', { games: Math.max(0, pairs) * games })} {text('match.method')}
          </p>
          <TextField
            code
            label={text('tournament.seed')}
            value={typedSeed.value}
            onChange={(typed) => (typedSeed.value = typed)}
          />
          <InlineError error={!SEED.test(seed) && text('tournament.badSeed')} />
          <PositionFields start={start} />
        </div>
      </div>
    </>
  );
}

function Outcome({ hall, results: { players, standings, games } }: { hall: Hall; results: Results }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  const names = namesOf(players);

  function showGames(focus: Focus): void {
    hall.focus.value = focus;
    heading.current?.focus({ preventScroll: true });
    heading.current?.scrollIntoView({ block: 'center' });
  }

  return (
    <>
      <Ranking standings={standings} names={names} onFocus={showGames} />
      <Forfeits standings={standings} names={names} />
      <Crosstable standings={standings} names={names} onFocus={showGames} />
      {games.length > 0 && <Games hall={hall} games={games} names={names} heading={heading} />}
    </>
  );
}
