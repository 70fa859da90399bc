import type { VNode } from 'preact';
import { fieldsOf, gameOfFen, turnOf } from '../../game/fen';
import { GAMES, SIDES } from '../../game/games';
import { t } from '../../i18n';
import { sideName } from '../../i18n/words';
import { Segmented, TextField, Toggle } from '../../ui/fields';
import { RIGHTS } from './setup';
import type { Editing } from './useSetup';

interface Props {
  editing: Editing;
}

/** All of a position but its pieces. */
export function SetupFields({ editing }: Props): VNode {
  const { setup, replace, edit } = editing;
  const { game, chess960, fen } = setup;
  function onFen(text: string): void {
    // A FEN of another game switches to it, but not while its board is half typed.
    const hasTurn = fieldsOf(text).length > 1;
    const meant = (hasTurn ? gameOfFen(text) : undefined) ?? game;
    replace({ game: meant, chess960: chess960 && GAMES[meant].hasCastling, fen: text });
  }
  return (
    <>
      <Segmented
        label={t('editor.turn')}
        value={turnOf(fen)}
        options={SIDES}
        name={(side) => sideName(game, side)}
        onChange={(turn) => edit({ turn })}
      />
      {GAMES[game].hasCastling && <CastlingFields editing={editing} />}
      <TextField label="FEN" code rows={2} value={fen} onChange={onFen} />
    </>
  );
}

function CastlingFields({ editing: { setup, replace, edit, castling } }: Props): VNode {
  const { claimed, possible } = castling;
  return (
    <fieldset class="field">
      <legend>{t('editor.castling')}</legend>
      <div class="castling">
        {RIGHTS.map((right, index) => (
          <Toggle
            key={right}
            label={`${t(index < 2 ? 'side.white' : 'side.black')} ${index % 2 === 0 ? 'O-O' : 'O-O-O'}`}
            value={claimed.includes(right)}
            disabled={!possible.includes(right) && !claimed.includes(right)}
            onChange={(on) => {
              const rights = RIGHTS.filter((other) => (other === right ? on : claimed.includes(other)));
              edit({ rights: rights.join('') });
            }}
          />
        ))}
        <Toggle
          label={t('game.chess960')}
          value={setup.chess960}
          onChange={(chess960) => replace({ ...setup, chess960 })}
        />
      </div>
    </fieldset>
  );
}
