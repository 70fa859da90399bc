import type { LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';
import { REPEATABLE } from './doubleClicks';

interface Props {
  label: string;
  icon?: LucideIcon;
  /** A `tool` has its label under its icon. */
  look?: 'plain' | 'primary' | 'tool' | 'icon';
  disabled?: boolean;
  pressed?: boolean;
  /** Both halves of a double click count, as when stepping through a game. */
  repeatable?: boolean;
  /** With this the button is a link. */
  href?: string;
  download?: string;
  /** Without this or `href`, the button submits its form. */
  onClick?: () => void;
}

export function Button({
  label,
  icon: Icon,
  look = 'plain',
  disabled,
  pressed,
  repeatable,
  href,
  download,
  onClick,
}: Props): VNode {
  const iconOnly = look === 'icon';
  // A button that is really `disabled` would drop the keyboard's focus.
  const shared = {
    class: `button ${look}`,
    'aria-disabled': disabled || undefined,
    'aria-label': iconOnly ? label : undefined,
    title: iconOnly ? label : undefined,
    ...(repeatable && REPEATABLE),
  };
  const content = (
    <>
      {Icon && <Icon aria-hidden="true" />}
      {!iconOnly && <span>{label}</span>}
    </>
  );
  if (href && !disabled) {
    const outside = href.startsWith('https:') && { target: '_blank', rel: 'noreferrer' };
    return (
      <a {...shared} {...outside} href={href} download={download}>
        {content}
      </a>
    );
  }
  const type = onClick || disabled ? 'button' : 'submit';
  return (
    <button {...shared} type={type} aria-pressed={pressed} onClick={disabled ? undefined : onClick}>
      {content}
    </button>
  );
}

export function IconButton(props: Omit<Props, 'look'> & { icon: LucideIcon }): VNode {
  return <Button {...props} look="icon" />;
}
