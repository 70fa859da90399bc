import { BookmarkPlus, ChartSpline, FolderOpen, PencilRuler, Share2, Swords } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ImportReport, Side } from '../../api/generated';
import { api, url } from '../../api/http';
import { navigate, type Visit } from '../../app/router';
import { type Arrow, GameBoard } from '../../board/GameBoard';
import { turnOf } from '../../game/fen';
import { opposite } from '../../game/games';
import { recordOfTree } from '../../game/tree';
import { t } from '../../i18n';
import { OpeningCaption, Verdict } from '../../moves/captions';
import { MoveBox } from '../../moves/MoveBox';
import { MoveList } from '../../moves/MoveList';
import { MoveSteps } from '../../moves/MoveSteps';
import { Button } from '../../ui/Button';
import { DropZone } from '../../ui/files';
import { useLoaded, useShortcuts } from '../../ui/hooks';
import { report, toast } from '../../ui/notices';
import { Pending } from '../../ui/Problem';
import { DraftList } from './DraftList';
import { EnginePanel, EvaluationBar } from './EnginePanel';
import { MoveEditor } from './MoveEditor';
import { OpenDialog, RecordCaption, useRecordFile } from './record-files';
import { ShareDialog } from './ShareDialog';
import { addressOf, nameOfRecord, openStudy, type Study, studyOfSaved } from './study';
import { StudyFault } from './StudyFault';
import { useAnalysis } from './useAnalysis';
import { type OpenStudy, useStudy } from './useStudy';

export function AnalysePage({ visit }: { visit: Visit }): VNode {
  const { value, error } = useLoaded(() => openStudy(visit), []);
  const side = visit.params.get('side') === 'black' ? 'black' : 'white';
  return value ? <Analyse initial={value} side={side} /> : <Pending error={error} />;
}

async function saveToLibrary({ tree, markSaved }: OpenStudy): Promise<ImportReport> {
  const record = recordOfTree(tree);
  const outcome = await api.importGames(await api.writeRecord(record));
  markSaved();
  if (outcome.imported > 0) toast(t('analyse.saved', { name: nameOfRecord(record) }));
  return outcome;
}

async function save(study: OpenStudy): Promise<void> {
  const { imported } = await saveToLibrary(study);
  if (imported === 0) toast(t('analyse.alreadySaved'));
}

/** A review is kept with its game, so the game goes into the library first, unless it is there. */
async function review(study: OpenStudy, side: Side): Promise<void> {
  const { first } = await saveToLibrary(study);
  navigate(url('/review', { game: study.tree.game, id: first, side: side === 'black' && side }));
}

function Analyse({ initial, side }: { initial: Study; side: Side }): VNode {
  const study = useStudy(initial);
  const { tree, node, position, recentPosition, select, play } = study;
  const { game, chess960 } = tree;
  const live = useAnalysis(study);
  const file = useRecordFile(study.replace);
  const [orientation, setOrientation] = useState(side);
  const [dialog, setDialog] = useState<'open' | 'share' | null>(null);
  const close = (): void => setDialog(null);

  const isBlank = tree.root.children.length === 0 && !tree.root.comment;
  const lines = live.analysis?.lines ?? [];
  const arrows = lines.flatMap(({ pv: [move] }, index): Arrow[] =>
    move ? [{ move, kind: index === 0 ? 'best' : 'alternative' }] : [],
  );
  useShortcuts({ b: () => void play(lines[0]?.pv.slice(0, 1) ?? []).catch(report) });

  return (
    <div class={`stage analysis for-${game}`}>
      <div class="board-area">
        <EvaluationBar score={lines[0]?.score} outcome={position?.outcome} orientation={orientation} />
        <GameBoard
          key={game}
          tree={tree}
          node={node}
          check={position?.check ?? node.check}
          orientation={orientation}
          mover={turnOf(node.fen)}
          legal={position?.legal}
          arrows={arrows}
          onMove={(move) => play([move]).catch(report)}
        />
      </div>
      <div class="panel">
        <EnginePanel study={study} live={live} />
        <RecordCaption tree={tree} file={file} />
        <StudyFault study={study} />
        {recentPosition && <OpeningCaption position={recentPosition} />}
        <MoveList root={tree.root} edits={study.edits} current={node} onSelect={select} />
        {isBlank && <DraftList game={game} onOpen={(draft) => study.replace(studyOfSaved(draft))} />}
        <div class="status" role="status">
          {position?.outcome && <Verdict game={game} outcome={position.outcome} />}
        </div>
        <MoveSteps root={tree.root} current={node} onSelect={select} onFlip={() => setOrientation(opposite)} />
        <div class="move-entry">
          <MoveBox legal={[]} onMove={(move) => play([move])} />
          <MoveEditor study={study} />
        </div>
        <div class="tools">
          <Button look="tool" icon={FolderOpen} label={t('analyse.open')} onClick={() => setDialog('open')} />
          <Button look="tool" icon={Share2} label={t('analyse.share')} onClick={() => setDialog('share')} />
          <Button
            look="tool"
            icon={BookmarkPlus}
            label={t('common.save')}
            onClick={() => void save(study).catch(report)}
          />
          <Button
            look="tool"
            icon={ChartSpline}
            label={t('nav.review')}
            disabled={tree.root.children.length === 0}
            onClick={() => void review(study, orientation).catch(report)}
          />
          <Button
            look="tool"
            icon={PencilRuler}
            label={t('analyse.edit')}
            href={url('/editor', { game, chess960, fen: node.fen })}
          />
          <Button
            look="tool"
            icon={Swords}
            label={t('library.playOn')}
            disabled={Boolean(position?.outcome)}
            href={url('/play', { ...addressOf(tree, node), side: turnOf(node.fen) })}
          />
        </div>
      </div>
      <DropZone onFiles={([first]) => void (first && file.open(first).then(close, report))} />
      {dialog === 'open' && <OpenDialog open={file.open} onClose={close} />}
      {dialog === 'share' && <ShareDialog tree={tree} node={node} orientation={orientation} onClose={close} />}
    </div>
  );
}
