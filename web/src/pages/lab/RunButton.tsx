import { Play, Square } from 'lucide-preact';
import type { VNode } from 'preact';
import { Button } from '../../ui/Button';
import { text } from './texts';

interface Props {
  run: { running: boolean; stop: () => void };
  label: string;
  disabled?: boolean;
  onStart: () => void;
}

/** Starts a run, and stops it. */
export function RunButton({ run, label, disabled, onStart }: Props): VNode {
  return run.running ? (
    <Button look="primary" icon={Square} label={text('field.stop')} onClick={run.stop} />
  ) : (
    <Button look="primary" icon={Play} label={label} disabled={disabled} onClick={onStart} />
  );
}
