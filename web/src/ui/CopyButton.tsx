import { Check, Copy, TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../i18n';
import { Button } from './Button';

interface Props {
  label: string;
  /** Text, or a maker of a PNG picture. */
  content: string | (() => Promise<Blob>);
}

/** Says on itself how the copying went, since a dialog would hide a toast. */
export function CopyButton({ label, content }: Props): VNode {
  const [result, setResult] = useState<'copied' | 'copyFailed' | null>(null);

  async function copy(): Promise<void> {
    try {
      if (typeof content === 'string') await navigator.clipboard.writeText(content);
      else await navigator.clipboard.write([new ClipboardItem({ 'image/png': content() })]);
      setResult('copied');
    } catch {
      setResult('copyFailed');
    }
    setTimeout(() => setResult(null), 2000);
  }

  const icon = result ? { copied: Check, copyFailed: TriangleAlert }[result] : Copy;
  return (
    <span class="copy" aria-live="polite">
      <Button icon={icon} label={result ? t(`common.${result}`) : label} onClick={() => void copy()} />
    </span>
  );
}
