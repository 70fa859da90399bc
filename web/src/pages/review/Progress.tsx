import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { tc } from '../../coach/texts';
import { formatPercent } from '../../i18n/words';
import { Button } from '../../ui/Button';
import { announce } from '../../ui/notices';
import { InlineError } from '../../ui/Problem';
import type { GrowingReview } from './useReview';

/** How far an unfinished review has come, and the button that stops it or goes on. */
export function Progress({
  growing: { review, running, error, setRunning },
}: {
  growing: GrowingReview;
}): VNode | null {
  const done = review?.done;
  const wasDone = useRef(done);
  useEffect(() => {
    if (done && wasDone.current === false) announce(tc('review.done'));
    wasDone.current = done;
  }, [done]);

  if (done !== false && !error) return null;
  const [reviewed, plies] = [review?.moves.length ?? 0, review?.plies ?? 1];
  return (
    <div class="review-progress">
      <label>
        {tc(running ? 'review.running' : 'review.stopped', { share: formatPercent((100 * reviewed) / plies) })}
        <progress value={reviewed} max={plies} />
      </label>
      <Button label={tc(running ? 'review.stop' : 'review.goOn')} onClick={() => setRunning(!running)} />
      <InlineError error={error} />
    </div>
  );
}
