import { Eye, Swords } from 'lucide-preact';
import type { VNode } from 'preact';
import type { NewGame, Player } from '../../../api/generated';
import { api } from '../../../api/http';
import { navigate, pageUrl } from '../../../app/router';
import { stored } from '../../../app/stored';
import { formatNumber } from '../../../i18n';
import { ALGORITHMS, EVALUATIONS, type TextbookChoice, textbookPlayerOf, USUAL_TEXTBOOK } from '../../../live/textbook';
import { Button } from '../../../ui/Button';
import { Slider } from '../../../ui/fields';
import { report } from '../../../ui/notices';
import { InlineError } from '../../../ui/Problem';
import { choicesFor, ownTables } from '../evaluation/choice';
import type { LabPosition } from '../position';
import { PositionFields } from '../PositionFields';
import { RunButton } from '../RunButton';
import { TextbookFields } from '../TextbookFields';
import { text } from '../texts';
import type { Run } from '../useRun';
import { EloInterval, LETTERS, Scoreboard, verdictOf } from './Score';

const GAME_COUNTS = [10, 20, 40, 100, 200, 400, 1000];
const NO_SCORE = { wins: 0, draws: 0, losses: 0, repeated: 0, elo: null, elo_error: null, done: false };

const storedPlayer = (name: string, evaluation: TextbookChoice['evaluation']) =>
  stored<TextbookChoice>(
    name,
    { ...USUAL_TEXTBOOK, algorithm: 'ordered', evaluation },
    { algorithm: ALGORITHMS, evaluation: [...EVALUATIONS, 'own'] },
  );
const choices = { A: storedPlayer('lab.match.a', 'tables'), B: storedPlayer('lab.match.b', 'material') };
const length = stored('lab.match', { games: 40 }, { games: GAME_COUNTS });

export function MatchView({ start, run }: { start: LabPosition; run: Run<'match'> }): VNode {
  const { game, turn } = start.position;
  const playerOf = (letter: 'A' | 'B'): Player => textbookPlayerOf(choices[letter].value, ownTables.value[game]);
  const players: [Player, Player] = [playerOf('A'), playerOf('B')];
  const score = run.updates.at(-1) ?? NO_SCORE;
  const played = score.wins + score.draws + score.losses;
  const { games } = run.request ?? length.value;
  const ended = run.request && !run.running && !run.error;

  async function open(path: string, seats: Pick<NewGame, 'white' | 'black'>): Promise<void> {
    const { id } = await api.createGame({ position: start.spec, ...seats });
    navigate(pageUrl(path, { game, id, start: true }));
  }

  function playAgainst(opponent: Player): void {
    const person: Player = { type: 'human' };
    open('/play', turn === 'white' ? { white: person, black: opponent } : { white: opponent, black: person }).catch(
      report,
    );
  }

  return (
    <>
      <div class="lab-main pair">
        <div class="card match">
          <div class="run-head">
            <RunButton
              run={run}
              label={text('match.start')}
              onStart={() => run.start({ position: start.spec, players, ...length.value })}
            />
            <div class="run-status">
              <p class="aside">
                {text('match.played', { played, games })}
                {score.repeated > 0 && ` ${text('match.repeated', { repeated: score.repeated })}`}
                {score.done && played < games && ` ${text('match.outOfTime')}`}
              </p>
              {run.running && <progress aria-label={text('field.progress')} value={played / games} />}
            </div>
          </div>
          <InlineError error={run.error} />
          <Scoreboard players={run.request?.players ?? players} score={score} />
          {score.elo !== null && score.elo_error !== null && <EloInterval elo={score.elo} error={score.elo_error} />}
          <p class="match-verdict" role="status">
            {ended && verdictOf(score)}
          </p>
        </div>
        {LETTERS.map((letter) => (
          <div key={letter} class="card fields">
            <fieldset class={`field-group contender ${letter === 'A' ? 'max' : 'min'}`}>
              <legend>{text('match.player', { player: letter })}</legend>
              <TextbookFields
                choice={choices[letter].value}
                evaluations={choicesFor(game)}
                onChange={(changes) => (choices[letter].value = { ...choices[letter].value, ...changes })}
              />
              <Button
                icon={Swords}
                label={text('match.playAgainst', { player: letter })}
                onClick={() => playAgainst(playerOf(letter))}
              />
            </fieldset>
          </div>
        ))}
      </div>
      <div class="lab-side">
        <div class="card fields">
          <Slider
            label={text('match.games')}
            value={length.value.games}
            options={GAME_COUNTS}
            name={(count) => formatNumber(count)}
            onChange={(games) => (length.value = { games })}
          />
          <p class="aside">{text('match.method')}</p>
          <PositionFields start={start} />
          <Button
            icon={Eye}
            label={text('match.watch')}
            onClick={() => void open('/watch', { white: players[0], black: players[1] }).catch(report)}
          />
        </div>
      </div>
    </>
  );
}
