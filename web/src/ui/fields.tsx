/** Labelled form controls, all built on the browser's own. */

import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

interface Field<T> {
  label: string;
  /** Only a screen reader gets the label. */
  bare?: boolean;
  value: T;
  onChange: (value: T) => void;
}

interface ChoiceField<T> extends Field<T> {
  options: readonly T[];
  name: (option: T) => string;
}

export function Segmented<T extends string | number>(props: ChoiceField<T>): VNode {
  const { label, value, options, name, bare, onChange } = props;
  const group = useId();
  return (
    <fieldset class="field">
      <legend class={bare ? 'unseen' : undefined}>{label}</legend>
      <div class="segmented">
        {options.map((option) => (
          <label key={option}>
            <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
            {name(option)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Select<T extends string | number>(props: ChoiceField<T>): VNode {
  const { label, value, options, name, bare, onChange } = props;
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={bare ? 'unseen' : undefined}>
        {label}
      </label>
      <select id={id} value={value} onChange={(event) => onChange(options[event.currentTarget.selectedIndex] ?? value)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {name(option)}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A slider that stops at each of `options`, which rise. */
export function Slider({ label, value, options, name, onChange }: ChoiceField<number>): VNode {
  const id = useId();
  return (
    <div class="field slider">
      <label for={id}>{label}</label>
      <b aria-hidden="true">{name(value)}</b>
      <input
        id={id}
        type="range"
        min={0}
        max={options.length - 1}
        value={options.findLastIndex((option) => option <= value)}
        aria-valuetext={name(value)}
        onInput={(event) => onChange(options[event.currentTarget.valueAsNumber] ?? value)}
      />
    </div>
  );
}

export function Toggle({ label, value, bare, disabled, onChange }: Field<boolean> & { disabled?: boolean }): VNode {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        role="switch"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span class={bare ? 'unseen' : undefined}>{label}</span>
    </label>
  );
}

interface TextProps extends Omit<Field<string>, 'onChange'> {
  /** Without this the text is only to be read and copied. */
  onChange?: (value: string) => void;
  type?: 'text' | 'date';
  /** With this the text may have several lines. */
  rows?: number;
  placeholder?: string;
  /** FEN, PGN and the like: no spelling aids. */
  code?: boolean;
}

export function TextField({ label, value, onChange, type = 'text', rows, placeholder, code }: TextProps): VNode {
  const id = useId();
  const shared = {
    id,
    value,
    placeholder,
    readOnly: !onChange,
    ...(code && { class: 'code', spellcheck: false, autocapitalize: 'off' as const, autocomplete: 'off' }),
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange?.(currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {rows ? (
        <textarea {...shared} rows={rows} />
      ) : type === 'date' ? (
        <input {...shared} type="date" />
      ) : (
        <input {...shared} />
      )}
    </div>
  );
}
