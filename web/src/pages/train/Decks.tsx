import { BookOpen, Crown, Footprints, type LucideIcon, Puzzle, Play, X } from 'lucide-preact';
import type { VNode } from 'preact';
import type { DeckProgress, ExerciseKind } from '../../api/generated';
import { pageUrl } from '../../app/router';
import { t } from '../../i18n';
import { sideName } from '../../i18n/words';
import { IconButton } from '../../ui/Button';
import { endingTitle, tt } from './texts';

const ICONS: Record<ExerciseKind, LucideIcon> = {
  mistake: Footprints,
  problem: Puzzle,
  repertoire: BookOpen,
  ending: Crown,
};

export function deckName({ kind, name, source }: DeckProgress): string {
  if (kind === 'mistake') return tt('kind.mistake');
  return source.ending ? endingTitle({ name: source.ending, title: name }) : name;
}

function detailOf({ kind, game, source: { side }, total, seen, known }: DeckProgress): string {
  const what = [
    kind !== 'mistake' && tt(`kind.${kind}`),
    game && t(`game.${game}`),
    side && sideName(game ?? 'chess', side),
  ];
  const empty = tt(kind === 'problem' ? 'deck.noProblems' : 'deck.noMoves');
  const counts = total > 0 ? kind !== 'ending' && tt('deck.counts', { seen, total, known }) : empty;
  return [...what, counts].filter(Boolean).join(' · ');
}

/** A deck with nothing due can still be trained ahead, while it has something new. */
function addressOf({ id, kind, due, seen, total }: DeckProgress): string | undefined {
  if (due === 0 && seen === total && kind !== 'ending') return undefined;
  return pageUrl('/train', { start: 1, ...(id === null ? { kind } : { deck: id }), more: due === 0 });
}

export function Decks({ decks, onRemove }: { decks: DeckProgress[]; onRemove: (deck: DeckProgress) => void }): VNode {
  return (
    <ul class="decks" aria-label={tt('deck.label')}>
      {decks.map((deck) => {
        const { id, kind, total, seen, known, due } = deck;
        const [Icon, name, href] = [ICONS[kind], deckName(deck), addressOf(deck)];
        return (
          <li key={id}>
            <Icon aria-hidden="true" />
            <b>{name}</b> {due > 0 && <span class="deck-due">{tt('deck.due', { number: due })}</span>}
            <IconButton icon={Play} label={tt('deck.train', { name })} href={href} disabled={!href} />
            {id !== null && <IconButton icon={X} label={tt('deck.remove', { name })} onClick={() => onRemove(deck)} />}
            <p>{detailOf(deck)}</p>
            <div class="deck-bar" style={{ '--seen': seen / (total || 1), '--known': known / (total || 1) }} />
          </li>
        );
      })}
    </ul>
  );
}
