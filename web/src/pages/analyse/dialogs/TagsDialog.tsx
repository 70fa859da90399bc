import { Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { GameResult } from '../../../api/generated';
import { SIDES } from '../../../game/games';
import type { Tree } from '../../../game/tree';
import { t } from '../../../i18n';
import { sideName } from '../../../i18n/words';
import { Button, IconButton } from '../../../ui/Button';
import { Dialog } from '../../../ui/Dialog';
import { Select, TextField } from '../../../ui/fields';
import { toast } from '../../../ui/notices';
import { resultName } from '../../library/names';
import { RESULTS } from '../../library/search';
import type { Tags } from '../tags';
import { ta } from '../texts';
import type { OpenStudy } from '../useStudy';
import { faultOf, formOfTags, type TagForm, tagsOfForm } from './tag-form';

/** The tags go into the study as they are typed, so that no way of leaving the dialog loses them. */
export function TagsDialog({ study: { tree, edit }, onClose }: { study: OpenStudy; onClose: () => void }): VNode {
  const [before] = useState({ tags: tree.tags, result: tree.result });
  const [form, setForm] = useState(() => formOfTags(tree.game, tree.tags));
  const { usual, others } = form;
  const faults = others.map((_, index) => faultOf(form, index));
  const hasFault = faults.some(Boolean);
  const labels = [
    ta('record.title'),
    ...SIDES.map((side) => sideName(tree.game, side)),
    ta('record.event'),
    ta('record.date'),
  ];
  const set = (header: Partial<Tree>): void => edit(() => Object.assign(tree, header));

  function change(fields: Partial<TagForm>): void {
    setForm({ ...form, ...fields });
    set({ tags: tagsOfForm({ ...form, ...fields }, before.tags) });
  }
  const changeOther = (index: number, tag: Tags[number]): void => change({ others: others.with(index, tag) });

  const lastRow = useRef<HTMLDivElement>(null);
  const [additions, setAdditions] = useState(0);
  useLayoutEffect(() => {
    if (additions > 0) lastRow.current?.querySelector('input')?.focus();
  }, [additions]);

  function add(): void {
    setForm({ usual, others: [...others, ['', '']] });
    setAdditions(additions + 1);
  }

  // Escape may have been meant to cancel.
  function dismiss(): void {
    const isChanged = tree.tags !== before.tags || tree.result !== before.result;
    if (isChanged) toast(ta('record.tagsChanged'), { undo: () => set(before) });
    onClose();
  }

  return (
    <Dialog title={t('analyse.tags')} onClose={dismiss} onSubmit={hasFault ? undefined : onClose}>
      <div class="usual-tags">
        {usual.map(([name, value], index) => (
          <TextField
            key={name}
            label={labels[index] ?? name}
            placeholder={name === 'Date' ? '2024.05.17' : undefined}
            value={value}
            onChange={(typed) => change({ usual: usual.with(index, [name, typed]) })}
          />
        ))}
        <Select<GameResult>
          label={t('library.result')}
          value={tree.result}
          options={RESULTS}
          name={resultName}
          onChange={(result) => set({ result })}
        />
      </div>
      {others.map(([name, value], index) => (
        <div key={index} ref={index === others.length - 1 ? lastRow : undefined} class="other-tag">
          <TextField
            code
            label={ta('record.tagName')}
            value={name}
            onChange={(typed) => changeOther(index, [typed.trim(), value])}
          />
          <TextField
            label={ta('record.tagValue')}
            value={value}
            onChange={(typed) => changeOther(index, [name, typed])}
          />
          <IconButton
            icon={Trash2}
            label={t('library.delete')}
            onClick={() => change({ others: others.toSpliced(index, 1) })}
          />
          {faults[index] && (
            <p class="inline-error" role="alert">
              {ta(`record.${faults[index]}`, { name })}
            </p>
          )}
        </div>
      ))}
      <div class="dialog-buttons">
        <Button icon={Plus} label={ta('record.addTag')} onClick={add} />
        <Button label={ta('record.done')} look="primary" disabled={hasFault} />
      </div>
    </Dialog>
  );
}
