import { useLayoutEffect, useState } from 'preact/hooks';
import type { Analysis, Failure } from '../../api/generated';
import { connection, nextSearchId, send, serverInfo, useMessages } from '../../api/socket';
import { notationOf, settings } from '../../app/settings';
import { advisersFor } from '../../coach/advisers';
import { specOf, type TreeNode } from '../../game/tree';
import { useDocumentEvent } from '../../ui/hooks';
import type { OpenStudy } from './useStudy';

export interface LiveAnalysis {
  /** The latest answer about the position on the board. */
  analysis?: Analysis;
  failure?: Failure;
  /** The engine that is asked, unless it is Riverrook. */
  adviser?: string;
  /** Searches the position again, with no limit but the server's. */
  goDeeper: () => void;
}

/** A board left open should not keep a processor busy. */
const USUAL_TIME = 20_000;

export function useAnalysis({ tree, node, position }: OpenStudy): LiveAnalysis {
  const { engine, lines } = settings.value;
  const [search, setSearch] = useState<{ id: number; node: TreeNode; analysis?: Analysis; failure?: Failure }>();
  const [deeper, setDeeper] = useState<{ node: TreeNode }>();
  const [hidden, setHidden] = useState(document.hidden);
  useDocumentEvent('visibilitychange', () => setHidden(document.hidden));

  const notation = notationOf(tree.game);
  const adviser = advisersFor(tree.game).find((name) => name === settings.value.adviser);
  const endless = deeper?.node === node;
  // The server says its limit before each socket opens, and so before any search.
  const usualTime = Math.min(USUAL_TIME, serverInfo.value?.max_movetime ?? USUAL_TIME);
  const wanted = engine && Boolean(position?.legal.length) && connection.value === 'open' && (endless || !hidden);

  useLayoutEffect(() => {
    if (!wanted) return;
    const id = nextSearchId();
    setSearch({ id, node });
    send({
      type: 'analyse',
      id,
      position: specOf(tree, node),
      notation,
      lines,
      engine: adviser,
      movetime: endless ? undefined : usualTime,
    });
    return () => send({ type: 'stop' });
  }, [wanted, node, notation, lines, adviser, deeper, usualTime]);

  useMessages((message) => {
    if (message.type === 'analysis' && message.id === search?.id) setSearch({ ...search, analysis: message });
    else if (message.type === 'error' && search) setSearch({ ...search, failure: message });
  });

  const { analysis, failure } = engine && search?.node === node ? search : {};
  return { analysis, failure, adviser, goDeeper: () => setDeeper({ node }) };
}
