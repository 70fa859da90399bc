import { useEffect, useState } from 'preact/hooks';
import type { GameState, Review, ReviewedMove } from '../../api/generated';
import { ApiError, isPassing, PASSING_PAUSE } from '../../api/http';
import { connection } from '../../api/socket';
import { coach, wordingOf } from '../../coach/requests';

export interface GrowingReview {
  /** Absent until the first answer. */
  review?: Review;
  /** The game's first moves, as far as they have been reviewed. */
  moves: ReviewedMove[];
  running: boolean;
  error: unknown;
  setRunning: (running: boolean) => void;
}

/** Shows a game's saved review, and has the server go on with it until it is done or stopped. */
export function useReview({ id, position }: GameState): GrowingReview {
  const { game } = position;
  const [review, setReview] = useState<Review>();
  // A new object each time, so that asking again after a failure starts anew.
  const [wish, setWish] = useState({ running: true });
  const [error, setError] = useState<unknown>(null);
  const lost = connection.value === 'lost';

  useEffect(() => {
    if (lost) return;
    let stale = false;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function advance(request: typeof coach.savedReview): Promise<void> {
      try {
        const answer = await request(id, game);
        if (stale) return;
        setReview(answer);
        if (wish.running && !answer.done) void advance(coach.reviewFurther);
      } catch (failure) {
        if (stale) return;
        if (failure instanceof ApiError && isPassing(failure.failure))
          timer = setTimeout(() => void advance(request), PASSING_PAUSE);
        else setError(failure);
      }
    }
    setError(null);
    void advance(coach.savedReview);
    return () => {
      stale = true;
      clearTimeout(timer);
    };
  }, [wish, lost, wordingOf(game)]);

  // The game may have gone on differently in another tab.
  const reviewed = review?.moves ?? [];
  const parting = reviewed.findIndex(({ move }, index) => move !== position.moves[index]?.move);
  return {
    review,
    moves: parting < 0 ? reviewed : reviewed.slice(0, parting),
    running: wish.running && !error && !review?.done,
    error,
    setRunning: (running) => setWish({ running }),
  };
}
