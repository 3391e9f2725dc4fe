// Plays an answer from the overlay's own text, so that it finds what `--with` will.

import type { GateResult } from "../../batch/gates.ts";
import { provenance } from "../../batch/result.ts";
import { sumOf } from "../../common/numbers.ts";
import { labelOf } from "../../engine/each-variant.ts";
import { explainCounted } from "../../engine/faults.ts";
import { createYielder } from "../../engine/interruption.ts";
import { createJob } from "../../engine/job.ts";
import { readLayer } from "../../scenario/layer.ts";
import { type Evaluator, readingsOf } from "./evaluator.ts";
import type { Trial } from "./goal.ts";
import type { Knob } from "./knobs.ts";
import { isObjective } from "./objective.ts";
import { overlayBody } from "./overlay.ts";
import type { Reading } from "./reading.ts";
import { changesOf, type TuneResult, tunedGates } from "./result.ts";
import { withAnswer } from "./variants.ts";

export interface Checked extends Pick<TuneResult, "changes" | "gates" | "scenarios"> {
  /** The overlay's keys. */
  body: string;
  /** The gates that failed in either batch, and 1 for each scenario with errors, or whose objective has no value. */
  failures: number;
  /** The objective in each scenario, on the fresh seed. */
  scored: GateResult[];
}

/** Each scenario plays a full batch on a fresh seed, and the batch that `check` plays. */
export async function checkAnswer(
  evaluator: Evaluator,
  knobs: readonly Knob[],
  sources: readonly string[],
  start: Trial,
  answer: Trial,
): Promise<Checked> {
  const changes = changesOf(knobs, answer.point);
  const body = overlayBody(
    evaluator.subjects.map(({ given }) => given),
    knobs,
    changes,
  );
  const layer = await readLayer("the overlay.toml", body);
  const yieldIfDue = createYielder();
  const readings: Reading[] = [];
  const scenarios: TuneResult["scenarios"] = [];
  const scored: GateResult[] = [];
  let failures = 0;
  for (const subject of evaluator.subjects) {
    await yieldIfDue();
    const loaded = await withAnswer(
      subject.loaded,
      layer,
      knobs.map(({ path }) => path),
    );
    const { compiled } = loaded;
    const { seed } = subject;
    const checkSeed = `${seed}-check`;
    const batch = { subject, compiled, job: await createJob(compiled, checkSeed) };
    const [fresh] = await evaluator.playAll([batch], "full");
    const [own] = await evaluator.playAll([{ ...batch, job: await createJob(compiled, seed) }], "own");
    readings.push(...(await readingsOf(batch, fresh)).readings);
    scored.push(...fresh.gates.filter(isObjective));
    const [ownGates, freshGates] = [own, fresh].map(({ gates }) => gates.filter((gate) => !isObjective(gate)));
    failures += sumOf([...ownGates.keys()], (gate) => +!(ownGates[gate].passed && freshGates[gate].passed));
    failures += +fresh.gates.some((gate) => isObjective(gate) && gate.value === null);
    failures += +(own.errors + fresh.errors > 0);

    const { faults, runs, digest } = fresh.fold;
    const errors = await explainCounted(faults, loaded);
    const ownBatch = { runs: own.fold.runs, unmet: ownGates.filter(({ passed }) => !passed), errors: own.errors };
    const { scenario } = provenance(subject.given, checkSeed);
    scenarios.push({ source: labelOf(loaded), ...scenario, seed, checkSeed, runs, digest, errors, ownBatch });
  }
  return { changes, body, gates: tunedGates(sources, start.readings, readings), scenarios, failures, scored };
}
