import { keyMaker } from "#hashing";
import { coreBytes } from "../generated/core.ts";
import { KEY_BYTES } from "../generated/layout.ts";
import type { Compiled } from "../rules/compile.ts";
import type { Placement } from "../rules/memory.ts";
import type { SolverPlan } from "../rules/solving.ts";
import type { Build, Recipe } from "./recipe.ts";
import type { Strategy } from "./solver/strategy.ts";

/** All that a thread needs to play a scenario's runs under one seed. It can be posted to a worker. */
export interface Job {
  core: WebAssembly.Module;
  /** Its value in the `Model` enum, for the core with assertions, which holds every model. */
  model: number;
  formulas: WebAssembly.Module;
  formulaCount: number;
  placement: Placement;
  /** One for each stream. */
  keys: Uint8Array;
  width: number;
  metricCount: number;
  tallyCount: number;
  solver?: SolverPlan;
  /** For its perfect players. Whatever changes the scenario's numbers must drop them. */
  strategies?: Strategy[];
  /** Whatever changes a job must change this to match. */
  recipe?: Recipe;
}

const cores = new Map<number, Promise<WebAssembly.Module>>();

/** A model's core is loaded when it is first played. A failure is forgotten, so the next batch tries again. */
function coreOf(model: number): Promise<WebAssembly.Module> {
  let core = cores.get(model);
  if (!core) {
    core = coreBytes(model).then((bytes) => WebAssembly.compile(bytes));
    core.catch(() => cores.delete(model));
    cores.set(model, core);
  }
  return core;
}

/** Scenarios that differ only in their numbers share these, and V8 has warmed the module up already. */
const modules = new WeakMap<Compiled["formulas"], WebAssembly.Module>();
const latestKeys = new WeakMap<Compiled["labels"], { seed: string; keys: Uint8Array }>();

export async function createJob(compiled: Build, seed: string): Promise<Job> {
  const [core, formulas] = await Promise.all([
    coreOf(compiled.model),
    modules.get(compiled.formulas) ?? WebAssembly.compile(compiled.formulas),
  ]);
  modules.set(compiled.formulas, formulas);
  return {
    core,
    model: compiled.model,
    formulas,
    formulaCount: compiled.formulaCount,
    placement: compiled.placement,
    keys: streamKeys(seed, compiled.labels),
    width: compiled.columns.width,
    metricCount: compiled.columns.metrics.length,
    tallyCount: compiled.tallyCount,
    solver: compiled.solver,
    recipe: compiled.recipe && { ...compiled.recipe, seed },
  };
}

/** The same runs with a second, independent draw on these streams, which are places among the labels. */
export function withRedrawn(job: Job, { labels }: Compiled, seed: string, streams: readonly number[]): Job {
  const keys = job.keys.slice();
  const keyOf = keyMaker(seed);
  for (const stream of streams) keys.set(keyOf(`redrawn ${labels[stream]}`), KEY_BYTES * stream);
  return {
    ...job,
    keys,
    recipe: job.recipe && { ...job.recipe, redrawn: [...(job.recipe.redrawn ?? []), ...streams] },
  };
}

function streamKeys(seed: string, labels: readonly string[]): Uint8Array {
  const latest = latestKeys.get(labels);
  if (latest?.seed === seed) return latest.keys;
  const keys = new Uint8Array(KEY_BYTES * labels.length);
  latestKeys.set(labels, { seed, keys });
  const keyOf = keyMaker(seed);
  for (const [index, label] of labels.entries()) keys.set(keyOf(label), KEY_BYTES * index);
  return keys;
}
