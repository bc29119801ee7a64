import { useEffect, useState } from 'react';
import type { Finding } from '../../data/finding.ts';
import type { Project } from '../../project/project.ts';
import { type Environment, environmentNames } from '../../project/resolve.ts';
import { reviewOf } from '../state/review.ts';
import { environmentOf } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { backgroundEngine } from '../worker/engines.ts';

/** For each environment, the findings of its review by installation. */
export type Reviews = ReadonlyMap<Environment, readonly Finding[][]>;

/** Reviews every environment, one at a time. The store has the review only of the one on screen. */
export function useReviews(project: Project | undefined): Reviews {
  const [reviews, setReviews] = useState<Reviews>(new Map());
  const checked = useStore((state) => state.checked);
  const environments = project ? environmentNames(project).map((name) => environmentOf(project, name)) : [];
  const next = environments.find((one) => !reviews.has(one) && checked.get(one.name ?? '')?.environment === one);
  const results = next && checked.get(next.name ?? '')?.results;
  useEffect(() => {
    if (!next || !results) return;
    void reviewOf(next, results.values(), backgroundEngine).then((found) =>
      setReviews((known) => new Map(known).set(next, found)),
    );
  }, [next, results]);
  return reviews;
}
