// The order of a search for an objective: survey, climb each hill, follow ridges and whole steps, and settle.
import { climb, RADIUS, type Summit } from "./climb.ts";
import { isCount, mayBeCount } from "./counts.ts";
import type { Evaluator } from "./evaluator.ts";
import { generationsFrom } from "./explore.ts";
import { Goal, type Trial } from "./goal.ts";
import { asWhole, between, type Knob } from "./knobs.ts";
import { searchLattice } from "./lattice.ts";
import { ObjectiveGoal, scoreIn } from "./objective-goal.ts";
import type { Tracker } from "./progress.ts";
import { search } from "./search.ts";
import { anotherHill, isSmallLattice, survey } from "./survey.ts";
import { tidy } from "./tidy.ts";

const MAX_HILLS = 4;
/** Flags and counts show run by run, so a few runs find them. */
const RUNS_FOR_COUNTS = 64;
/** CMA-ES stops after `idle` generations without a gain, and `perKnob` more for each knob where there is no noise. */
const RIDGE = { spread: 0.08, generations: 40, idle: 5, perKnob: 6 };
/** Small batches grow `times` if their noise hides a gain of `hidden` times the noise of a full one. */
const ENLARGE = { times: 4, hidden: 2 };
const LATTICE_PASSES = 8;
const RUNNERS_UP = 4;
const CORRECTIONS = 4;
/** Shares of the way back to a safe point, for an answer that fails its check. */
const RETREATS = [1 / 64, 1 / 16, 1 / 4, 1 / 2, 1];

/** Yields the best answer. If asked again, it yields ever safer ones. */
export async function* optima(
  evaluator: Evaluator,
  tracker: Tracker,
  given: readonly Knob[],
  start: Trial,
): AsyncGenerator<Trial> {
  let knobs = await withCounts(evaluator, given, start, () => true);
  while (true) {
    const goal = new ObjectiveGoal(knobs, start);
    tracker.begin(goal);
    tracker.enter("searching");
    const summit = await highest(evaluator, goal);
    tracker.enter("settling");
    const answer = await settle(evaluator, goal, summit);
    // A count may show only at the answer, where some flag has turned it on.
    knobs = await withCounts(evaluator, knobs, answer, (value) => !Number.isInteger(value));
    if (knobs.some((knob, index) => knob !== goal.knobs[index])) continue;
    yield answer;
    return yield* retreats(evaluator, goal, answer);
  }
}

async function withCounts(
  evaluator: Evaluator,
  knobs: readonly Knob[],
  { point }: Trial,
  isSuspect: (value: number) => boolean,
): Promise<Knob[]> {
  const found: Knob[] = [];
  for (const [index, knob] of knobs.entries()) {
    const mayBe = !knob.whole && mayBeCount(knob) && isSuspect(point[index] ?? 0);
    found.push(mayBe && (await isCount(evaluator, knob, index, point, RUNS_FOR_COUNTS)) ? asWhole(knob) : knob);
  }
  return found;
}

/** The search on small batches. */
async function highest(evaluator: Evaluator, goal: ObjectiveGoal): Promise<Summit> {
  const ranked = await survey(evaluator, goal);
  const isComplete = isSmallLattice(goal.knobs);
  const ascend = async (trial: Trial, radius: number): Promise<Summit> =>
    isComplete ? { trial, isSmooth: true } : climb(evaluator, goal, trial, radius);
  const better = (a: Summit, b: Summit): Summit => (goal.cost(b.trial) < goal.cost(a.trial) ? b : a);

  let best = await ascend(ranked[0] ?? (await evaluator.try(goal.start.point, "small")), RADIUS.first);
  if (goal.miss(best.trial) === Infinity) return best;
  const holds = ({ readings }: Trial): boolean => readings.every((reading) => reading.holds);
  if (![goal.start, ...evaluator.history(goal.knobs)].some(holds)) {
    // The search for gates alone is the more thorough, and finds which of them cannot be met.
    const gates = new Goal(goal.knobs, goal.start);
    const { trial } = await search(evaluator, gates);
    for (const gate of gates.givenUp) goal.givenUp.add(gate);
    goal.toleratesErrors ||= gates.toleratesErrors;
    best = await ascend(goal.best([trial, ...evaluator.history(goal.knobs)]), RADIUS.first);
  }
  if (isComplete) return best;

  const summits = [best.trial];
  while (summits.length < MAX_HILLS) {
    const foot = await anotherHill(evaluator, goal, ranked, summits);
    if (!foot) break;
    ranked.splice(ranked.indexOf(foot), 1);
    const found = await ascend(foot, RADIUS.again);
    summits.push(found.trial);
    best = better(best, found);
  }

  const isGain = ({ trial, surface }: Summit, next: Trial): boolean =>
    goal.miss(next) === 0 && goal.miss(trial) === 0
      ? scoreIn(next) - scoreIn(trial) > Math.max(goal.tolerance(trial), 3 * (surface?.noise[0] ?? 0))
      : goal.miss(next) < goal.miss(trial) && !holds(trial);
  const hasFractions = goal.knobs.some(({ whole }) => !whole);
  const goOnFrom = async (trial: Trial): Promise<Summit> =>
    hasFractions ? ascend(trial, RADIUS.again) : { ...best, trial };
  if (!best.isSmooth && hasFractions) {
    const found = await followRidge(evaluator, goal, best.trial);
    if (isGain(best, found)) best = better({ ...best, trial: found }, await goOnFrom(found));
  }
  if ((best.hidden ?? 0) > ENLARGE.hidden * (best.trial.score?.fullNoise || Infinity)) {
    evaluator.enlarge(ENLARGE.times);
    best = await ascend(await evaluator.try(best.trial.point, "small"), RADIUS.first);
  }
  for (let pass = 0; pass < LATTICE_PASSES && goal.knobs.some(({ whole }) => whole); pass++) {
    const found = await searchLattice(evaluator, goal, best.trial, () => false);
    if (!found || !isGain(best, found.trial)) break;
    best = await goOnFrom(found.trial);
  }
  return best;
}

/** CMA-ES only ranks its candidates, so it needs no smooth surface. */
async function followRidge(evaluator: Evaluator, goal: ObjectiveGoal, from: Trial): Promise<Trial> {
  const free = [...goal.knobs.keys()].filter((index) => from.point[index] !== null && !goal.knobs[index].whole);
  const noise = from.score?.noise ?? 0;
  const patience = RIDGE.idle + (noise > 0 ? 1 : RIDGE.perKnob) * free.length;
  let best: Trial | undefined;
  let [count, idle] = [0, 0];
  const costOf = (trial: Trial): number => goal.cost(trial);
  for await (const { trials } of generationsFrom(evaluator, goal, from.point, free, RIDGE.spread, ":ridge", costOf)) {
    const next = goal.best(trials);
    const least = Math.max(100 * goal.tolerance(from) * +(noise === 0), noise / 4);
    idle = !best || goal.cost(next) < goal.cost(best) - least ? 0 : idle + 1;
    best = goal.best([best ?? next, next]);
    if (idle >= patience || ++count >= RIDGE.generations * free.length) break;
  }
  return best ?? from;
}

/** Corrects for the sampling error of the small batches, on full ones. It returns nothing worse than the start. */
async function settle(evaluator: Evaluator, goal: ObjectiveGoal, { trial, surface }: Summit): Promise<Trial> {
  const { knobs, start } = goal;
  const { point } = await tidy(evaluator, goal, trial);
  let last = await evaluator.try(point, "full");
  if (last.errors > 0 && start.errors > 0) goal.toleratesErrors = true;
  const found = [last];
  const isNoisy = [last.score, ...last.readings].some((one) => one?.noise);
  for (let count = 0; surface && isNoisy && count < CORRECTIONS && goal.miss(last) < Infinity; count++) {
    // A number that was put back stays so.
    const next = surface.best(last).map((value, at) => (point[at] === trial.point[at] ? value : point[at]));
    const promised = surface.outputsAt(next)[0] - surface.outputsAt(last.point)[0];
    if (goal.miss(last) === 0 && promised < 5 * goal.tolerance(last)) break;
    last = await evaluator.try(next, "full");
    found.push(last);
  }

  if (isNoisy && (knobs.some(({ whole }) => whole) || !surface?.fitsWell || goal.miss(goal.best(found)) > 0)) {
    await evaluator.calibrateAt(point);
    const ranked = goal.ranked(evaluator.history(knobs)).slice(0, RUNNERS_UP);
    found.push(
      ...(await evaluator.tryAll(
        ranked.map((one) => one.point),
        "full",
      )),
    );
  }
  let best = goal.best(found);
  if (goal.miss(best) > 0)
    for await (const safer of retreats(evaluator, goal, best)) {
      best = goal.best([best, safer]);
      if (goal.miss(best) === 0) break;
    }

  const startHolds = start.errors === 0 && start.readings.every(({ holds }) => holds);
  if (startHolds && scoreIn(start) >= scoreIn(best) - goal.tolerance(best)) return start;
  if (goal.isWorseThanStart(best)) return start;
  return startHolds && goal.miss(best) < Infinity ? best : goal.best([start, best]);
}

/** Steps toward the candidate that keeps the gates by the widest margin, and last of all is the start. */
async function* retreats(evaluator: Evaluator, goal: ObjectiveGoal, from: Trial): AsyncGenerator<Trial> {
  const marginOf = ({ readings }: Trial): number =>
    Math.min(...readings.map(({ band, value }, at) => Math.min(value - band[0], band[1] - value) / goal.units[at]));
  const kept = [goal.start, ...evaluator.history(goal.knobs)].filter((trial) => goal.miss(trial) === 0);
  if (kept.length === 0 || goal.givenUp.size > 0 || goal.toleratesErrors) return;
  const safest = kept.reduce((a, b) => (marginOf(b) > marginOf(a) ? b : a));
  const points = RETREATS.map((share) => between(goal.knobs, from.point, safest.point, share));
  const seen = new Set([from]);
  for (const point of [...points, goal.start.point]) {
    const trial = await evaluator.try(point, "full");
    if (!seen.has(trial) && goal.miss(trial) === 0) yield trial;
    seen.add(trial);
  }
}
