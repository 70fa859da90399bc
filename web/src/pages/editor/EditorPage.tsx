import {
  ArrowUpDown,
  CircleCheck,
  Eraser,
  Eye,
  Hand,
  RotateCcw,
  ScanSearch,
  Swords,
  Trash2,
  TriangleAlert,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Fault, GameName, Side } from '../../api/generated';
import { keepInHistory, pageUrl, positionIn, showInAddress, shownGame, type Visit } from '../../app/router';
import { Board } from '../../board/Board';
import { type Ground, squareOf } from '../../board/ground';
import { readPlacement, writePlacement } from '../../game/fen';
import { GAMES, opposite } from '../../game/games';
import { t } from '../../i18n';
import { faultText, pieceName } from '../../i18n/words';
import { Button } from '../../ui/Button';
import { useSettled, useShortcuts } from '../../ui/hooks';
import { announce } from '../../ui/notices';
import { InlineError } from '../../ui/Problem';
import { isPiece, Palette, type Tool } from './Palette';
import { edited, type Setup } from './setup';
import { SetupFields } from './SetupFields';
import { useSetup } from './useSetup';

function setupIn(params: URLSearchParams): Setup {
  const { game, chess960 = false, fen = GAMES[game].startFen } = positionIn(params);
  return { game, chess960, fen };
}

export function EditorPage({ visit }: { visit: Visit }): VNode {
  const editing = useSetup(() => setupIn(visit.params));
  const { setup, replace, edit, faults, error } = editing;
  const { game, fen } = setup;
  const [tool, setTool] = useState<Tool>('move');
  const [orientation, setOrientation] = useState<Side>('white');
  const ground = useRef<Ground>(null);
  const flip = (): void => setOrientation(opposite);
  useShortcuts({ f: flip, Escape: () => setTool('move') });

  const settled = useSettled(setup, 120);
  useEffect(() => showInAddress('/editor', { ...settled }), [settled]);
  useLayoutEffect(() => {
    shownGame.value = game;
    setTool('move');
  }, [game]);

  function paint(square: string): void {
    if (tool === 'move') return;
    const placement = readPlacement(game, fen);
    const erases = tool === 'erase' || isPiece(placement.get(square), tool);
    if (erases) placement.delete(square);
    else placement.set(square, tool);
    announce(`${square}, ${erases ? t('board.empty') : pieceName(game, tool)}`);
    edit({ placement });
  }

  /** Back returns to the position that this replaces. */
  function startAnew(next: Setup): void {
    showInAddress('/editor', { ...setup });
    keepInHistory();
    replace(next);
  }

  function takeFromBoard(): void {
    const placement = readPlacement(game, ground.current?.getFen() ?? fen);
    const changed = writePlacement(game, placement) !== board;
    if (changed) edit({ placement });
  }

  const board = writePlacement(game, readPlacement(game, fen));
  useLayoutEffect(() => ground.current?.set({ fen: board }), [board]);
  useLayoutEffect(() => {
    ground.current?.set({
      highlight: { lastMove: false },
      movable: { free: true, color: tool === 'move' ? 'both' : undefined },
      premovable: { enabled: false },
      draggable: { deleteOnDropOff: true },
      blockTouchScroll: true,
      events: { change: takeFromBoard, select: (key) => paint(squareOf(game, key)) },
    });
  }, [setup, tool]);

  const palette = (side: Side): VNode => (
    <Palette game={game} side={side} ground={ground} tool={tool} onTool={setTool} />
  );
  const link = (path: string): { href: string; disabled: boolean } => ({
    href: pageUrl(path, { ...setup, fen: fen.trim() }),
    disabled: faults?.length !== 0,
  });

  return (
    <div class={`stage editor for-${game}`}>
      {palette(opposite(orientation))}
      <div class="board-area">
        <Board
          key={game}
          game={game}
          fen={fen}
          orientation={orientation}
          // Faults name their squares in coordinates.
          notation="coordinate"
          ground={ground}
          painting={tool !== 'move'}
          faulty={faults?.flatMap(({ square }) => square ?? [])}
        />
      </div>
      {palette(orientation)}
      <div class="panel">
        <div class="tools">
          <Button
            look="tool"
            icon={Hand}
            label={t('editor.move')}
            pressed={tool === 'move'}
            onClick={() => setTool('move')}
          />
          <Button
            look="tool"
            icon={Eraser}
            label={t('editor.erase')}
            pressed={tool === 'erase'}
            onClick={() => setTool('erase')}
          />
          <Button
            look="tool"
            icon={Trash2}
            label={t('editor.clear')}
            onClick={() => startAnew(edited(setup, { placement: new Map(), rights: '' }))}
          />
          <Button
            look="tool"
            icon={RotateCcw}
            label={t('editor.reset')}
            onClick={() => startAnew({ game, chess960: false, fen: GAMES[game].startFen })}
          />
          <Button look="tool" icon={ArrowUpDown} label={t('board.flip')} onClick={flip} />
        </div>
        <div class="editor-fields">
          <SetupFields editing={editing} />
        </div>
        <div class="status" role="status">
          {faults && <Faults game={game} faults={faults} />}
          <InlineError error={error} />
        </div>
        <div class="tools spaced">
          <Button look="primary" icon={Swords} label={t('nav.play')} {...link('/play')} />
          <Button icon={ScanSearch} label={t('nav.analyse')} {...link('/analyse')} />
          <Button icon={Eye} label={t('nav.watch')} {...link('/watch')} />
        </div>
      </div>
    </div>
  );
}

function Faults({ game, faults }: { game: GameName; faults: Fault[] }): VNode {
  if (faults.length === 0) {
    return (
      <p class="sound">
        <CircleCheck aria-hidden="true" />
        {t('editor.sound')}
      </p>
    );
  }
  return (
    <ul class="faults" tabIndex={0}>
      {faults.map((fault) => (
        <li key={fault.message} class="warning">
          <TriangleAlert aria-hidden="true" />
          {faultText(game, fault)}
        </li>
      ))}
    </ul>
  );
}
