import type { VNode } from 'preact';
import { gameOfFen, turnOf } from '../../game/fen';
import { SIDES } from '../../game/games';
import { t } from '../../i18n';
import { sideName } from '../../i18n/words';
import { Segmented, TextField, Toggle } from '../../ui/fields';
import { claimedRights, edited, possibleRights, RIGHTS, type Setup } from './setup';

interface Props {
  setup: Setup;
  onChange: (setup: Setup) => void;
}

/** All of a position but its pieces. */
export function SetupFields({ setup, onChange }: Props): VNode {
  const { game, chess960, fen } = setup;
  function onFen(text: string): void {
    // A whole FEN of the other game switches to it; a half-typed one does not.
    const whole = /^\s*([^/\s]+\/){7}([^/\s]+\/[^/\s]+\/)?[^/\s]+ [wbr]\b/.test(text);
    const meant = whole ? gameOfFen(text) : game;
    onChange({ game: meant, chess960: chess960 && meant === 'chess', fen: text });
  }
  return (
    <>
      <Segmented
        label={t('editor.turn')}
        value={turnOf(fen)}
        options={SIDES}
        name={(side) => sideName(game, side)}
        onChange={(turn) => onChange(edited(setup, { turn }))}
      />
      {game === 'chess' && <CastlingFields setup={setup} onChange={onChange} />}
      <TextField label="FEN" code rows={2} value={fen} onChange={onFen} />
    </>
  );
}

function CastlingFields({ setup, onChange }: Props): VNode {
  const claimed = claimedRights(setup);
  const possible = possibleRights(setup);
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
              const rights = on ? [...claimed, right] : claimed.filter((other) => other !== right);
              onChange(edited(setup, { rights }));
            }}
          />
        ))}
        <Toggle
          label={t('game.chess960')}
          value={setup.chess960}
          onChange={(chess960) => onChange({ ...setup, chess960 })}
        />
      </div>
    </fieldset>
  );
}
