// How a batch differs from an earlier one. Runs with one number share their luck, so they are paired where possible.
import { own } from "../common/collections.ts";
import { Column } from "../generated/layout.ts";
import { type Interval, meanInterval, pairedRateInterval } from "../stats/intervals.ts";
import { Moments } from "../stats/moments.ts";
import { type Measure, measured, type Survey, sampled } from "./survey.ts";

/** The later less the earlier, with its 95% interval. */
export interface Difference extends Interval {
  value: number;
}

/** True if the two have the same runs, and every one of them is still at hand. */
function arePaired({ result: later }: Survey, { result: earlier }: Survey): boolean {
  return (
    later.seed === earlier.seed && [later.sampleSize, earlier.sampleSize, earlier.runs].every((n) => n === later.runs)
  );
}

/** For two independent estimates: squares and adds their reaches, which for rates is method 10 of Newcombe (1998). */
export function unpairedDifference(later: Difference, earlier: Difference): Difference {
  const value = later.value - earlier.value;
  return {
    value,
    low: value - Math.hypot(later.value - later.low, earlier.high - earlier.value),
    high: value + Math.hypot(later.high - later.value, earlier.value - earlier.low),
  };
}

/** Undefined unless both scenarios have the ending. */
export function rateDifference(later: Survey, earlier: Survey, ending: string): Difference | undefined {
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

/** Undefined unless both batches have values of the measure. One that some runs lack is not paired. */
export function meanDifference(later: Survey, earlier: Survey, measure: Measure): Difference | undefined {
  const [now, was] = [later, earlier].map(({ result }) => own(result[measure.group], measure.name));
  if (!now || !was) return undefined;
  if (!arePaired(later, earlier) || Math.min(now.n, was.n) < later.result.runs)
    return unpairedDifference({ ...now, value: now.mean }, { ...was, value: was.mean });

  const [values, earlierValues] = [later, earlier].map((survey) => measured(survey, measure) as Float64Array);
  const changes = new Moments().addAll(values.map((value, run) => value - earlierValues[run]));
  return { value: changes.mean, ...meanInterval(changes) };
}

/** A result's three fields as one value, unless any of them is null. */
export function estimate(value: number | null, low: number | null, high: number | null): Difference | undefined {
  return value === null || low === null || high === null ? undefined : { value, low, high };
}
