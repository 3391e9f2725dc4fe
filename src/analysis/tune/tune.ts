// Finds the smallest change that meets the gates, or the best numbers that keep them, and checks it on a fresh seed.

import { seedOf } from "../../batch/run.ts";
import type { Host } from "../../engine/batch.ts";
import type { Loaded } from "../../engine/load.ts";
import { FORMAT } from "../../rules/schema.ts";
import { ENGINE_VERSION } from "../../version.ts";
import { answers } from "./answers.ts";
import { type Checked, checkAnswer } from "./check.ts";
import type { TuneRequest } from "./command.ts";
import { Evaluator, type Subject } from "./evaluator.ts";
import { knobsOf, untouched } from "./knobs.ts";
import { estimateOf, objectiveOf, signOf, withObjective } from "./objective.ts";
import { optima } from "./optimise.ts";
import { overlayHeading } from "./overlay.ts";
import { Tracker } from "./progress.ts";
import { isImpossible, type Reading } from "./reading.ts";
import type { TuneProgress, TuneResult } from "./result.ts";

export interface TunePlan extends TuneRequest {
  /** These two default to each scenario's own. */
  runs?: number;
  seed?: number | string;
  jobs?: number;
  signal?: AbortSignal;
  onProgress?(progress: TuneProgress): void;
}

/** A full batch is this many times the scenario's own, up to `most` runs, so that its sampling error is the smaller. */
const FULL = { times: 10, most: 10_000 };
const SMALL = { share: 1 / 16, least: 256 };
/** With this many knobs, an objective is served better by more candidates than by larger batches. */
const MANY_KNOBS = 6;

async function subjectOf(given: Loaded, plan: TunePlan, knobs: number): Promise<Subject> {
  const objective = objectiveOf(plan);
  const loaded = objective ? await withObjective(given, objective) : given;
  const own = plan.runs ?? loaded.document.run.runs;
  const full = Math.max(own, Math.min(FULL.times * own, FULL.most));
  const share = objective && knobs >= MANY_KNOBS ? 0 : SMALL.share;
  const small = Math.min(full, Math.max(SMALL.least, Math.ceil(share * full)));
  return { loaded, given, seed: seedOf(loaded, plan.seed), runs: { own, full, small } };
}

function explainImpossible({ gate, extent: { zone } }: Reading): string {
  const [low, high] = zone.map((end) => (Number.isFinite(end) ? +end.toPrecision(12) : ""));
  return `the gate ${gate.id} can never hold, because its value always lies in ${low}..${high}`;
}

/** Throws an InputError, before any run, if there is nothing to aim for or nothing to move. */
export async function tuneScenarios(host: Host, scenarios: readonly Loaded[], plan: TunePlan): Promise<TuneResult> {
  const wanted = objectiveOf(plan);
  const { knobs, warnings } = await knobsOf(scenarios, wanted !== undefined);
  const subjects = await Promise.all(scenarios.map((loaded) => subjectOf(loaded, plan, knobs.length)));
  const tracker = new Tracker(subjects, knobs, plan.onProgress, wanted);
  const evaluator = new Evaluator(host, subjects, knobs, {
    jobs: plan.jobs,
    signal: plan.signal,
    observer: tracker,
    objective: wanted,
  });

  const start = await evaluator.try(knobs.map(untouched), "full");
  let best: Checked | undefined;
  for await (const answer of (wanted ? optima : answers)(evaluator, tracker, knobs, start)) {
    tracker.enter("checking", answer);
    const checked = await checkAnswer(evaluator, knobs, tracker.sources, start, answer);
    if (!best || checked.failures < best.failures) best = checked;
    if (checked.failures === 0) break;
  }
  let found = best as Checked;
  let objective: TuneResult["objective"];
  if (wanted) {
    const unchanged =
      found.changes.length > 0 ? await checkAnswer(evaluator, knobs, tracker.sources, start, start) : found;
    const [before, after] = [unchanged, found].map(({ scored }) => estimateOf(scored).value);
    // A gain that the fresh seed does not confirm was only luck.
    if (unchanged.failures === 0 && !(signOf(wanted) * ((after ?? NaN) - (before ?? NaN)) > 0)) found = unchanged;
    objective = { ...wanted, before, ...estimateOf(found.scored) };
  }
  const { changes, gates, body, scenarios: checked, failures } = found;

  const heading = overlayHeading(scenarios, { changes, gates, objective, candidates: tracker.candidates });
  return {
    format: FORMAT,
    engine: ENGINE_VERSION,
    passed: failures === 0,
    changes,
    gates,
    ...(objective && { objective }),
    scenarios: checked,
    candidates: tracker.candidates,
    runsPlayed: tracker.done,
    warnings: [...warnings, ...new Set(start.readings.filter(isImpossible).map(explainImpossible))],
    overlay: `${`${heading}\nformat = ${FORMAT}\n\n${body}`.trimEnd()}\n`,
  };
}
