import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, type LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';
import { formatNumber } from '../../i18n';
import { IconButton } from '../../ui/Button';
import { PAGE_SIZE } from './search';
import { text } from './texts';

export function lastOffset(total: number): number {
  return Math.max(0, Math.ceil(total / PAGE_SIZE) - 1) * PAGE_SIZE;
}

interface Props {
  offset: number;
  total: number;
  onTurn: (offset: number) => void;
}

export function Pager({ offset, total, onTurn }: Props): VNode | null {
  if (offset === 0 && total <= PAGE_SIZE) return null;
  const [atStart, atEnd] = [offset === 0, offset + PAGE_SIZE >= total];
  const turn = (icon: LucideIcon, label: string, disabled: boolean, to: number): VNode => (
    <IconButton repeatable icon={icon} label={label} disabled={disabled} onClick={() => onTurn(to)} />
  );
  return (
    <div class="library-pager">
      {turn(ChevronFirst, text('list.first'), atStart, 0)}
      {turn(ChevronLeft, text('list.previous'), atStart, Math.max(0, offset - PAGE_SIZE))}
      <span>{`${formatNumber(offset + 1)}–${formatNumber(Math.min(offset + PAGE_SIZE, total))}`}</span>
      {turn(ChevronRight, text('list.next'), atEnd, offset + PAGE_SIZE)}
      {turn(ChevronLast, text('list.last'), atEnd, lastOffset(total))}
    </div>
  );
}
