import { BookmarkPlus, BookOpen, ChartSpline, FolderOpen, PencilRuler, Share2, Swords } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Side } from '../../api/generated';
import { lazy } from '../../app/lazy';
import { pageUrl, type Visit } from '../../app/router';
import { type Arrow, GameBoard } from '../../board/GameBoard';
import { turnOf } from '../../game/fen';
import { opposite } from '../../game/games';
import { t } from '../../i18n';
import { OpeningCaption, Verdict } from '../../moves/captions';
import { MoveBox } from '../../moves/MoveBox';
import { MoveList } from '../../moves/MoveList';
import { MoveSteps } from '../../moves/MoveSteps';
import { Button } from '../../ui/Button';
import { DropZone } from '../../ui/files';
import { useLoaded, useShortcuts } from '../../ui/hooks';
import { report } from '../../ui/notices';
import { Pending } from '../../ui/Problem';
import type { Draft } from './drafts';
import { DraftList } from './DraftList';
import { EnginePanel, EvaluationBar } from './EnginePanel';
import { explorerChoice, presetExplorer, showExplorer } from './explorer/choice';
import { MoveEditor } from './MoveEditor';
import { OpenDialog, useRecordFile } from './record-files';
import { RecordBar, RecordCaption } from './RecordBar';
import { ShareDialog } from './ShareDialog';
import { addressOf, openStudy, type Study, studyOfSaved } from './study';
import { StudyFault } from './StudyFault';
import { useAnalysis } from './useAnalysis';
import { useSaving } from './useSaving';
import { useStudy } from './useStudy';

const Explorer = lazy(async () => (await import('./explorer/Explorer')).Explorer);
const RecordDialog = lazy(async () => (await import('./dialogs/RecordDialog')).RecordDialog);

async function open(visit: Visit): Promise<Study> {
  const study = await openStudy(visit);
  const search = visit.params.get('explore');
  if (search !== null) presetExplorer(study.tree.game, search);
  return study;
}

export function AnalysePage({ visit }: { visit: Visit }): VNode {
  const { value, error } = useLoaded(() => open(visit), []);
  const side = visit.params.get('side') === 'black' ? 'black' : 'white';
  return value ? <Analyse initial={value} side={side} /> : <Pending error={error} />;
}

function Analyse({ initial, side }: { initial: Study; side: Side }): VNode {
  const study = useStudy(initial);
  const { tree, node, stored, changed, position, recentPosition, select, play } = study;
  const { game, chess960 } = tree;
  const live = useAnalysis(study);
  const file = useRecordFile(study.replace);
  const [orientation, setOrientation] = useState(side);
  const [dialog, setDialog] = useState<'open' | 'share' | null>(null);
  const close = (): void => setDialog(null);
  const saving = useSaving(study, orientation);
  const isExploring = explorerChoice.value.shown;
  const toggleExplorer = (): void => showExplorer(!isExploring);
  const openDraft = (draft: Draft): void => study.replace(studyOfSaved(draft));

  const isBlank = !stored && tree.root.children.length === 0 && !tree.root.comment;
  const lines = live.analysis?.lines ?? [];
  const arrows = lines.flatMap(({ pv: [move] }, index): Arrow[] =>
    move ? [{ move, kind: index === 0 ? 'best' : 'alternative' }] : [],
  );
  useShortcuts({ b: () => void play(lines[0]?.pv.slice(0, 1) ?? []).catch(report), e: toggleExplorer });

  return (
    <div class={`stage analysis for-${game}${isExploring ? ' exploring' : ''}`}>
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
      {isExploring && (
        <section class="explorer" aria-label={t('analyse.explorer')}>
          <Explorer study={study} orientation={orientation} />
        </section>
      )}
      <div class="panel">
        <EnginePanel study={study} live={live} />
        <RecordBar study={study} file={file} onAsk={saving.ask} />
        <RecordCaption study={study} />
        {stored && !changed && <DraftList game={game} id={stored.id} onOpen={openDraft} />}
        <StudyFault study={study} />
        <div class="opening-row">
          {recentPosition && <OpeningCaption position={recentPosition} />}
          <Button icon={BookOpen} label={t('analyse.explorer')} pressed={isExploring} onClick={toggleExplorer} />
        </div>
        <MoveList root={tree.root} edits={study.edits} current={node} onSelect={select} />
        {isBlank && <DraftList game={game} onOpen={openDraft} />}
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
            disabled={saving.busy}
            onClick={saving.save}
          />
          <Button
            look="tool"
            icon={ChartSpline}
            label={t('nav.review')}
            disabled={saving.busy || tree.root.children.length === 0}
            onClick={saving.review}
          />
          <Button
            look="tool"
            icon={PencilRuler}
            label={t('analyse.edit')}
            href={pageUrl('/editor', { game, chess960, fen: node.fen })}
          />
          <Button
            look="tool"
            icon={Swords}
            label={t('library.playOn')}
            disabled={Boolean(position?.outcome)}
            href={pageUrl('/play', { ...addressOf(tree, node), side: turnOf(node.fen) })}
          />
        </div>
      </div>
      <DropZone onFiles={([first]) => void (first && file.open(first).then(close, report))} />
      {saving.question && <RecordDialog study={study} saving={saving} />}
      {dialog === 'open' && <OpenDialog open={file.open} onClose={close} />}
      {dialog === 'share' && <ShareDialog tree={tree} node={node} orientation={orientation} onClose={close} />}
    </div>
  );
}
