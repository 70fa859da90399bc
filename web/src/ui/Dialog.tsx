import { X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../i18n';
import { Button, IconButton } from './Button';

interface Props {
  title: string;
  onClose: () => void;
  /** Called on Enter and by a button without `onClick`. */
  onSubmit?: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, onSubmit, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const isShown = useRef(true);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => {
      isShown.current = false;
      // Closing, unlike removing, hands the focus back.
      element?.close();
    };
  }, []);

  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={() => isShown.current && onClose()}
      onMouseDown={(event) => {
        if (event.target === dialog.current) onClose();
      }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
        <div class="dialog-close">
          <IconButton icon={X} label={t('common.close')} onClick={onClose} />
        </div>
      </form>
    </dialog>
  );
}

interface Question {
  title: string;
  text?: string;
  /** The label of the button that says yes. */
  answer: string;
}

/** Gives a dialog to render, and a function that opens it and waits for a yes or a no. */
export function useConfirm(): [dialog: VNode | null, confirm: (question: Question) => Promise<boolean>] {
  const [open, setOpen] = useState<(Question & { resolve: (yes: boolean) => void }) | null>(null);
  const reply = (yes: boolean) => (): void => {
    open?.resolve(yes);
    setOpen(null);
  };
  const dialog = open && (
    <Dialog title={open.title} onClose={reply(false)} onSubmit={reply(true)}>
      {open.text && <p>{open.text}</p>}
      <div class="dialog-buttons">
        <Button label={t('common.cancel')} onClick={reply(false)} />
        <Button label={open.answer} look="primary" />
      </div>
    </Dialog>
  );
  return [dialog, (question) => new Promise((resolve) => setOpen({ ...question, resolve }))];
}
