import { useEffect, useState } from 'preact/hooks';
import type { GameState, Review, ReviewedMove } from '../../api/generated';
import { ApiError, isPassing, PASSING_PAUSE } from '../../api/http';
import { connection } from '../../api/socket';
import { OWN_ENGINE } from '../../coach/advisers';
import { coach, wordingOf } from '../../coach/requests';

export interface GrowingReview {
  /** Absent until the first answer. */
  review?: Review;
  /** The game's first moves, as far as they have been reviewed. */
  moves: ReviewedMove[];
  running: boolean;
  error: unknown;
  setRunning: (running: boolean) => void;
  /** The engine that was chosen, or else the one that made the review. */
  engine?: string;
  /** Has the game reviewed anew, unless that engine made the review. */
  setEngine: (engine: string) => void;
}

function isFinished(review?: Review, engine?: string): boolean {
  return Boolean(review?.done) && (!engine || engine === (review?.engine ?? OWN_ENGINE));
}

/** Shows a game's saved review, and has the server go on with it until it is done or stopped. */
export function useReview({ id, position }: GameState): GrowingReview {
  const { game } = position;
  const [review, setReview] = useState<Review>();
  // A new object each time, so that asking again after a failure starts anew.
  const [wish, setWish] = useState<{ running: boolean; engine?: string }>({ running: true });
  const [error, setError] = useState<unknown>(null);
  const lost = connection.value === 'lost';

  useEffect(() => {
    if (lost) return;
    let stale = false;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function advance(request: typeof coach.reviewFurther): Promise<void> {
      try {
        const answer = await request(id, game, wish.engine);
        if (stale) return;
        setReview(answer);
        if (wish.running && !isFinished(answer, wish.engine)) void advance(coach.reviewFurther);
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
    running: wish.running && !error && !isFinished(review, wish.engine),
    error,
    setRunning: (running) => setWish({ ...wish, running }),
    engine: wish.engine ?? review?.engine,
    setEngine: (engine) => setWish({ running: true, engine }),
  };
}
