// How a batch differs from an earlier one. Runs with one number share their luck, so they are paired where possible.

import { own } from "../../../common/collections.ts";
import { Column } from "../../../generated/layout.ts";
import { type Estimate, intervalOf, pairedRateInterval } from "../../../stats/intervals.ts";
import { type Luck, Pairs } from "../../../stats/paired.ts";
import { columnOfMeasure, type Measure, type Survey, sampled } from "./survey.ts";

/** True if the two have the same runs, and every one of them is still at hand. */
export function arePaired(later: Survey, earlier: Survey): boolean {
  const sizes = [later.sampleSize, earlier.sampleSize, earlier.result.runs];
  return later.result.seed === earlier.result.seed && sizes.every((n) => n === later.result.runs);
}

/** For two independent estimates: squares and adds their reaches, which for rates is method 10 of Newcombe (1998). */
export function unpairedDifference(later: Estimate, earlier: Estimate): Estimate {
  const value = later.value - earlier.value;
  return {
    value,
    low: value - Math.hypot(later.value - later.low, earlier.high - earlier.value),
    high: value + Math.hypot(later.high - later.value, earlier.value - earlier.low),
  };
}

/** Undefined unless both scenarios have the ending. */
export function rateDifference(later: Survey, earlier: Survey, ending: string): Estimate | undefined {
  const [now, was] = [later, earlier].map(({ result }) => own(result.endings, ending));
  if (!now || !was) return undefined;
  if (!arePaired(later, earlier)) return unpairedDifference({ ...now, value: now.rate }, { ...was, value: was.rate });

  const [[endings, index], [earlierEndings, earlierIndex]] = [later, earlier].map(
    (survey) => [sampled(survey, Column.Ending), survey.loaded.compiled.endings.indexOf(ending)] as const,
  );
  let both = 0;
  for (let run = 0; run < endings.length; run++) {
    if (endings[run] === index && earlierEndings[run] === earlierIndex) both++;
  }
  const [firstOnly, secondOnly] = [now.count - both, was.count - both];
  const neither = endings.length - both - firstOnly - secondOnly;
  return { value: now.rate - was.rate, ...pairedRateInterval({ both, firstOnly, secondOnly, neither }) };
}

/** Undefined unless both batches have values of the measure. Paired batches count only the runs that have both. */
export function meanDifference(later: Survey, earlier: Survey, measure: Measure): Estimate | undefined {
  const [now, was] = [later, earlier].map(({ result }) => own(result[measure.group], measure.name));
  if (!now || !was) return undefined;
  if (!arePaired(later, earlier))
    return unpairedDifference({ ...intervalOf(now), value: now.mean }, { ...intervalOf(was), value: was.mean });

  const [b, a] = [later, earlier].map((survey) => {
    const column = columnOfMeasure(survey, measure) as number;
    return { values: sampled(survey, column), isRandom: survey.loaded.compiled.isRandom(column) };
  });
  const luck: Luck = later.loaded.hash === earlier.loaded.hash ? "same" : [a.isRandom, b.isRandom];
  return new Pairs().addAll(a.values, b.values).difference(luck);
}
