// Finds the smallest change that meets the gates, and checks it on a fresh seed.

import { seedOf } from "../../batch/run.ts";
import type { Host } from "../../engine/batch.ts";
import type { Loaded } from "../../engine/load.ts";
import { FORMAT } from "../../rules/schema.ts";
import { ENGINE_VERSION } from "../../version.ts";
import { answers } from "./answers.ts";
import { type Checked, checkAnswer } from "./check.ts";
import { Evaluator, type Subject } from "./evaluator.ts";
import { knobsOf, untouched } from "./knobs.ts";
import { overlayHeading } from "./overlay.ts";
import { Tracker } from "./progress.ts";
import { isImpossible, type Reading } from "./reading.ts";
import type { TuneProgress, TuneResult } from "./result.ts";

export interface TunePlan {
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

function subjectOf(loaded: Loaded, plan: TunePlan): Subject {
  const own = plan.runs ?? loaded.document.run.runs;
  const full = Math.max(own, Math.min(FULL.times * own, FULL.most));
  const small = Math.min(full, Math.max(SMALL.least, Math.ceil(SMALL.share * full)));
  return { loaded, seed: seedOf(loaded, plan.seed), runs: { own, full, small } };
}

function explainImpossible({ gate, extent: { zone } }: Reading): string {
  const [low, high] = zone.map((end) => (Number.isFinite(end) ? +end.toPrecision(12) : ""));
  return `the gate ${gate.id} can never hold, because its value always lies in ${low}..${high}`;
}

/** Throws an InputError, before any run, if there is nothing to aim for or nothing to move. */
export async function tuneScenarios(host: Host, scenarios: readonly Loaded[], plan: TunePlan): Promise<TuneResult> {
  const { knobs, warnings } = await knobsOf(scenarios);
  const subjects = scenarios.map((loaded) => subjectOf(loaded, plan));
  const tracker = new Tracker(subjects, knobs, plan.onProgress);
  const evaluator = new Evaluator(host, subjects, knobs, { jobs: plan.jobs, signal: plan.signal, observer: tracker });

  const start = await evaluator.try(knobs.map(untouched), "full");
  let best: Checked | undefined;
  for await (const answer of answers(evaluator, tracker, knobs, start)) {
    tracker.enter("checking", answer);
    const checked = await checkAnswer(evaluator, knobs, tracker.sources, start, answer);
    if (!best || checked.failures < best.failures) best = checked;
    if (checked.failures === 0) break;
  }
  const { changes, gates, body, scenarios: checked, failures } = best as Checked;

  const heading = overlayHeading(scenarios, { changes, gates, candidates: tracker.candidates });
  return {
    format: FORMAT,
    engine: ENGINE_VERSION,
    passed: failures === 0,
    changes,
    gates,
    scenarios: checked,
    candidates: tracker.candidates,
    runsPlayed: tracker.done,
    warnings: [...warnings, ...new Set(start.readings.filter(isImpossible).map(explainImpossible))],
    overlay: `${`${heading}\nformat = ${FORMAT}\n\n${body}`.trimEnd()}\n`,
  };
}
