import { CornerDownLeft, Undo2 } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { GameBoard } from '../../board/GameBoard';
import { gameOfFen } from '../../game/fen';
import { endOfLine, treeOfPosition } from '../../game/tree';
import { t } from '../../i18n';
import { IconButton } from '../../ui/Button';
import { Select, TextField } from '../../ui/fields';
import { report } from '../../ui/notices';
import { InlineError } from '../../ui/Problem';
import { EXAMPLE_NAMES, EXAMPLES, type LabPosition } from './position';
import { text } from './texts';
import { entryErrorText, movesIn } from './typed';

/** Chooses the position: an example, a FEN, or moves from the present one. */
export function PositionFields({ start }: { start: LabPosition }): VNode {
  const { position, spec, open, play } = start;
  const examples = EXAMPLES[position.game];
  const example = EXAMPLE_NAMES.find((name) => {
    const { fen, moves = [] } = examples[name];
    return fen === spec.fen && moves.join() === spec.moves.join();
  });
  const [typed, setTyped] = useState(position.fen);
  const [error, setError] = useState<unknown>(null);
  useLayoutEffect(() => {
    setTyped(position.fen);
    setError(null);
  }, [position]);

  function submit(event: Event): void {
    event.preventDefault();
    const isFen = typed.includes('/');
    // A FEN that fits no board is taken for a slip in the game on show.
    const game = gameOfFen(typed) ?? spec.game;
    const chess960 = spec.chess960 && game === spec.game;
    const opening = isFen ? open({ game, fen: typed, chess960 }) : play(movesIn(typed));
    opening.catch((refusal: unknown) => setError(entryErrorText(refusal, game)));
  }

  return (
    <>
      <div class="with-button">
        <Select<(typeof EXAMPLE_NAMES)[number] | 'other'>
          label={text('field.position')}
          value={example ?? 'other'}
          options={example ? EXAMPLE_NAMES : [...EXAMPLE_NAMES, 'other']}
          name={(name) => (name === 'other' ? t('setup.position') : text(`example.${name}`))}
          onChange={(name) => void (name !== 'other' && open(examples[name]).catch(setError))}
        />
        <IconButton
          icon={Undo2}
          label={t('play.takeBack')}
          disabled={spec.moves.length === 0}
          onClick={() => void open({ ...spec, moves: spec.moves.slice(0, -1) }).catch(setError)}
        />
      </div>
      <form class="with-button" onSubmit={submit}>
        <TextField code label={text('field.fen')} value={typed} onChange={setTyped} />
        <IconButton icon={CornerDownLeft} label={t('analyse.open')} />
      </form>
      <InlineError error={error} />
    </>
  );
}

/** The position on a board, where either side's moves change it. */
export function PositionBoard({ start, children }: { start: LabPosition; children?: ComponentChildren }): VNode {
  const { position, play } = start;
  const tree = useMemo(() => treeOfPosition(position), [position]);
  return (
    <GameBoard
      tree={tree}
      node={endOfLine(tree.root)}
      check={position.check}
      orientation="white"
      mover={position.turn}
      legal={position.legal}
      onMove={(move) => play([move]).catch(report)}
    >
      {children}
    </GameBoard>
  );
}
