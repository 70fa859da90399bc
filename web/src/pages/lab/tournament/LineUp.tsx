import { useSignal } from '@preact/signals';
import { ArrowUpToLine, ListPlus, Plus, X } from 'lucide-preact';
import type { VNode } from 'preact';
import type { GameName } from '../../../api/generated';
import { serverInfo } from '../../../api/socket';
import { stored } from '../../../app/stored';
import type { Computer } from '../../../game/players';
import { t } from '../../../i18n';
import { playerOf, storedEngine, TEXTBOOK } from '../../../live/choices';
import { EngineFields } from '../../../live/EngineFields';
import { Button, IconButton } from '../../../ui/Button';
import { Dialog } from '../../../ui/Dialog';
import { text } from '../texts';
import { namesOf } from './names';

/** Quick enough to finish within a public server's time. */
const USUAL_PLAYERS: Computer[] = [
  { type: 'algorithm', algorithm: 'ordered', eval: 'tables', depth: 2 },
  { type: 'algorithm', algorithm: 'ordered', eval: 'material', depth: 2 },
  { type: 'algorithm', algorithm: 'greedy', eval: 'tables' },
  { type: 'algorithm', algorithm: 'random' },
];

const chosen = stored('lab.tournament.players', { json: JSON.stringify(USUAL_PLAYERS) });
const newcomer = storedEngine('lab.tournament.newcomer', 3);

/** The server's outside engines that play `game`. */
function enginesFor(game: GameName): string[] {
  const { engines = [], advisers = [] } = serverInfo.value ?? {};
  return engines.filter((engine) => advisers.find(({ name }) => name === engine)?.games.includes(game) ?? true);
}

function engineOf(player: Computer): string | undefined {
  return player.type === 'engine' ? player.engine : undefined;
}

function chosenPlayers(): Computer[] {
  try {
    return (JSON.parse(chosen.value.json) as Computer[]).filter(({ type }) => ['engine', 'algorithm'].includes(type));
  } catch {
    return USUAL_PLAYERS;
  }
}

/** The choice may have been made for the other game, or when the server had other engines. */
export function lineUpFor(game: GameName): Computer[] {
  const offered = [undefined, ...enginesFor(game)];
  return chosenPlayers().filter((player) => offered.includes(engineOf(player)));
}

/** In a `gauntlet` it matters who is first. */
export function LineUp({ game, gauntlet }: { game: GameName; gauntlet: boolean }): VNode {
  const adding = useSignal(false);
  const players = lineUpFor(game);
  const names = namesOf(players);
  const most = serverInfo.value?.max_players ?? 0;
  const isFull = players.length >= most;
  const missing = enginesFor(game).filter((engine) => !players.map(engineOf).includes(engine));
  const choose = (next: Computer[]): void => void (chosen.value = { json: JSON.stringify(next) });
  const add = (more: Computer[]): void => choose([...players, ...more].slice(0, most));

  function ask(): void {
    if (![TEXTBOOK, ...enginesFor(game)].includes(newcomer.value.engine))
      newcomer.value = { ...newcomer.value, engine: '' };
    adding.value = true;
  }

  return (
    <>
      <h3>{text('tournament.players')}</h3>
      <ol class="line-up" aria-label={text('tournament.players')}>
        {players.map((player, place) => {
          const [name = '', others] = [names[place], players.filter((other) => other !== player)];
          return (
            <li key={place}>
              <span>{name}</span>
              {gauntlet && place > 0 && (
                <IconButton
                  icon={ArrowUpToLine}
                  label={text('tournament.putFirst', { name })}
                  onClick={() => choose([player, ...others])}
                />
              )}
              <IconButton icon={X} label={text('tournament.remove', { name })} onClick={() => choose(others)} />
            </li>
          );
        })}
      </ol>
      {players.length < 2 && <p class="aside">{text('tournament.tooFew')}</p>}
      {isFull && <p class="aside">{text('tournament.full', { most })}</p>}
      <Button icon={Plus} label={text('tournament.add')} disabled={isFull} onClick={ask} />
      {missing.length > 0 && (
        <Button
          icon={ListPlus}
          label={text('tournament.addAll')}
          disabled={isFull}
          onClick={() => add(missing.map((engine) => ({ type: 'engine', engine })))}
        />
      )}
      {adding.value && (
        <Dialog
          title={text('tournament.add')}
          onClose={() => (adding.value = false)}
          onSubmit={() => {
            add([playerOf(newcomer.value, false)]);
            adding.value = false;
          }}
        >
          <EngineFields game={game} choice={newcomer} clocked={false} offered={enginesFor(game)} />
          <div class="dialog-buttons">
            <Button label={t('common.cancel')} onClick={() => (adding.value = false)} />
            <Button label={text('tournament.enter')} look="primary" />
          </div>
        </Dialog>
      )}
    </>
  );
}
