import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ReportRequest } from '../../api/generated';
import { navigate, pageUrl, visit } from '../../app/router';
import { report, toast } from '../../ui/notices';
import { reports } from './requests';
import { tr } from './texts';

interface Props {
  html: string;
  request: ReportRequest;
  /** The figures whose lists are shown. */
  open: string[];
  onOpen: (figures: string[]) => void;
}

function fill(element: Element, html: string): void {
  // eslint-disable-next-line no-restricted-syntax -- The server has escaped all names, as it must for the saved file.
  element.innerHTML = html;
}

function figureOf(target: EventTarget | null): string | undefined {
  return target instanceof Element ? target.closest<HTMLElement>('[data-figure]')?.dataset.figure : undefined;
}

/** The server's charts, with the lists and the buttons of their figures at work. */
export function Figures({ html, request, open, onOpen }: Props): VNode {
  const root = useRef<HTMLDivElement>(null);
  const all = (): HTMLDetailsElement[] => [...(root.current?.querySelectorAll('details') ?? [])];

  useLayoutEffect(() => {
    if (!root.current) return;
    const [focused, isFirst] = [figureOf(document.activeElement), !root.current.hasChildNodes()];
    fill(root.current, html);
    for (const details of all()) {
      details.open = open.includes(figureOf(details) ?? '');
      if (focused && figureOf(details) === focused) details.querySelector('summary')?.focus({ preventScroll: true });
      if (isFirst && details.open) details.scrollIntoView({ block: 'center' });
    }
  }, [html]);

  async function toggled({ target }: Event): Promise<void> {
    const figure = figureOf(target);
    if (!(target instanceof HTMLDetailsElement) || !figure) return;
    onOpen(all().flatMap((details) => (details.open ? (figureOf(details) ?? []) : [])));
    const list = target.querySelector('.behind');
    if (target.open && list && !list.hasChildNodes()) fill(list, await reports.behind(request, figure));
  }

  async function clicked({ target }: Event): Promise<void> {
    const [figure, here] = [figureOf(target), visit.peek()];
    if (!(target instanceof HTMLButtonElement) || !figure) return;
    const { puzzles } = await reports.puzzles(request, figure);
    if (puzzles.length === 0) toast(tr('report.nothingToPractise'));
    else if (visit.peek() === here) navigate(pageUrl('/train', { puzzles: puzzles.join(',') }));
  }

  useLayoutEffect(() => {
    const stopper = new AbortController();
    // A toggle does not bubble.
    const options = { capture: true, signal: stopper.signal };
    root.current?.addEventListener('toggle', (event) => void toggled(event).catch(report), options);
    root.current?.addEventListener('click', (event) => void clicked(event).catch(report), options);
    return () => stopper.abort();
  });

  return <div ref={root} />;
}
