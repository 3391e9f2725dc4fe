// Finds the smallest change that meets the gates, and checks it on a fresh seed.
import type { Host } from "../../engine/batch.ts";
import { explainCounted } from "../../engine/faults.ts";
import { createBreather } from "../../engine/interruption.ts";
import { createJob } from "../../engine/job.ts";
import { type Loaded, reload } from "../../engine/load.ts";
import { FORMAT } from "../../rules/schema.ts";
import { readLayer } from "../../scenario/layer.ts";
import { ENGINE_VERSION } from "../../version.ts";
import { provenance } from "../result.ts";
import { seedOf } from "../run.ts";
import { Evaluator, type Subject } from "./evaluator.ts";
import type { Trial } from "./goal.ts";
import { Goal } from "./goal.ts";
import { knobsOf, untouched } from "./knobs.ts";
import { overlayBody, overlayHeading } from "./overlay.ts";
import { Tracker } from "./progress.ts";
import { changesOf, type TuneProgress, type TuneResult, tunedGates } from "./result.ts";
import { isOnTarget, search, settle } from "./search.ts";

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

/** Throws an InputError, before any run, if there is nothing to aim for or nothing to move. */
export async function tuneScenarios(host: Host, scenarios: readonly Loaded[], plan: TunePlan): Promise<TuneResult> {
  const { knobs, warnings } = await knobsOf(scenarios);
  const subjects = scenarios.map((loaded) => subjectOf(loaded, plan));
  const tracker = new Tracker(subjects, knobs, plan.onProgress);
  const evaluator = new Evaluator(host, subjects, knobs, { jobs: plan.jobs, signal: plan.signal, observer: tracker });

  const start = await evaluator.try(knobs.map(untouched), "full");
  const goal = new Goal(knobs, start);
  tracker.begin(goal, start);
  let answer: Trial = start;
  if (!isOnTarget(start)) {
    tracker.enter("searching");
    const found = await search(evaluator, goal);
    tracker.enter("settling");
    answer = goal.best([start, await settle(evaluator, goal, found)]);
  }

  // The check plays the overlay's own text, so it finds what `--with` will.
  tracker.enter("checking", answer);
  const changes = changesOf(knobs, answer.point);
  const body = overlayBody(scenarios[0], knobs, changes);
  const layer = await readLayer("the overlay.toml", body);
  const checks = [];
  const breathe = createBreather();
  for (const subject of subjects) {
    await breathe();
    const [loaded, seed] = [await reload(subject.loaded, [layer]), `${subject.seed}-check`];
    checks.push({ subject, loaded, seed, compiled: loaded.compiled, job: await createJob(loaded.compiled, seed) });
  }
  const outcomes = await evaluator.playAll(checks, "full");
  const gates = tunedGates(
    tracker.sources,
    start.readings,
    outcomes.flatMap(({ readings }) => readings),
  );
  const checked = await Promise.all(
    checks.map(async ({ subject, loaded, seed }, index) => {
      const { faults, runs, digest } = outcomes[index].fold;
      const errors = await explainCounted(faults, loaded);
      const { scenario } = provenance(subject.loaded, seed);
      return { source: loaded.source, ...scenario, seed: subject.seed, checkSeed: seed, runs, digest, errors };
    }),
  );

  const heading = overlayHeading(scenarios, { changes, gates, candidates: tracker.candidates });
  return {
    format: FORMAT,
    engine: ENGINE_VERSION,
    passed: gates.every(({ passed }) => passed) && checked.every(({ errors }) => errors.length === 0),
    changes,
    gates,
    scenarios: checked,
    candidates: tracker.candidates,
    runsPlayed: tracker.done,
    warnings,
    overlay: `${`${heading}\nformat = ${FORMAT}\n\n${body}`.trimEnd()}\n`,
  };
}
