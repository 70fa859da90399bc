import { Download, RotateCcw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { GameName } from '../../../api/generated';
import { ApiError } from '../../../api/http';
import { stored } from '../../../app/stored';
import { t } from '../../../i18n';
import { Button } from '../../../ui/Button';
import { Dialog } from '../../../ui/Dialog';
import { TextField } from '../../../ui/fields';
import { checkSize, FileButton, saveFile } from '../../../ui/files';
import { InlineError } from '../../../ui/Problem';
import { labApi } from '../api';
import { text } from '../texts';
import { evaluationChoice, ownTables } from './choice';

/** Windows programs often save text as UTF-16, which `Blob.text` would garble. */
async function readText(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await checkSize(file).arrayBuffer());
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

/** The box has no line numbers, so the line that an error names is selected. Line 0 is the very top. */
function selectLine(box: HTMLTextAreaElement, number: number): void {
  const lines = box.value.split('\n');
  const end = lines.slice(0, number).join('\n').length;
  box.focus();
  box.setSelectionRange(end - (lines[number - 1]?.length ?? 0), end);
  box.scrollTop = (box.scrollHeight * number) / lines.length - box.clientHeight / 2;
}

/** What was typed and not saved, or empty. It is there again when the dialog next opens. */
const unsaved = stored<Record<GameName, string>>('lab.tables.unsaved', { chess: '', xiangqi: '' });

interface Props {
  game: GameName;
  /** The built-in tables, as a file. */
  standard: string;
  onClose: () => void;
}

export function TablesDialog({ game, standard, onClose }: Props): VNode {
  const [tables, showTables] = useState(unsaved.peek()[game] || ownTables.value[game] || standard);
  const [error, setError] = useState<unknown>(null);
  const file = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const box = file.current?.querySelector('textarea');
    const line = error instanceof ApiError ? error.failure?.line : 0;
    if (box && line !== undefined) selectLine(box, line);
  }, [error]);

  function setTables(text: string): void {
    showTables(text);
    unsaved.value = { ...unsaved.value, [game]: text };
  }

  async function save(): Promise<void> {
    // The server reads the tables, and names the line that it cannot.
    await labApi.evaluation({ position: { game }, tables });
    const own = tables !== standard;
    ownTables.value = { ...ownTables.value, [game]: own ? tables : '' };
    evaluationChoice.value = { name: own ? 'own' : 'tables' };
    unsaved.value = { ...unsaved.value, [game]: '' };
    onClose();
  }

  return (
    <Dialog title={t('evaluation.own')} onClose={onClose} onSubmit={() => void save().catch(setError)}>
      <div class="table-file" ref={file}>
        <TextField code rows={15} label={text('evaluation.file')} value={tables} onChange={setTables} />
      </div>
      <div class="button-row">
        <FileButton
          label={t('analyse.chooseFile')}
          onFiles={([file]) => void (file && readText(file).then(setTables, setError))}
        />
        <Button
          icon={Download}
          label={t('library.export')}
          onClick={() => saveFile(new Blob([tables]), `tables-${game}.txt`)}
        />
        <Button icon={RotateCcw} label={t('editor.reset')} onClick={() => setTables(standard)} />
      </div>
      <InlineError error={error} />
      <div class="dialog-buttons">
        <Button label={t('common.save')} look="primary" />
      </div>
    </Dialog>
  );
}
