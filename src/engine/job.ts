import { keyMaker } from "#hashing";
import type { Placement } from "../formula/memory.ts";
import { coreBytes } from "../generated/core.ts";
import type { Compiled } from "../rules/compile.ts";

export const KEY_BYTES = 32;

/** All that a thread needs to play a scenario's runs under one seed. It can be posted to a worker. */
export interface Job {
  core: WebAssembly.Module;
  formulas: WebAssembly.Module;
  formulaCount: number;
  placement: Placement;
  /** One for each stream. */
  keys: Uint8Array;
  width: number;
  metricCount: number;
  tallyCount: number;
}

let coreModule: Promise<WebAssembly.Module> | undefined;

export async function createJob(compiled: Compiled, seed: string): Promise<Job> {
  coreModule ??= coreBytes().then((bytes) => WebAssembly.compile(bytes));
  const [core, formulas] = await Promise.all([coreModule, WebAssembly.compile(compiled.formulas)]);
  return {
    core,
    formulas,
    formulaCount: compiled.formulaCount,
    placement: compiled.placement,
    keys: streamKeys(seed, compiled.labels),
    width: compiled.columns.width,
    metricCount: compiled.columns.metrics.length,
    tallyCount: compiled.tallied.length,
  };
}

function streamKeys(seed: string, labels: readonly string[]): Uint8Array {
  const keys = new Uint8Array(KEY_BYTES * labels.length);
  const keyOf = keyMaker(seed);
  for (const [index, label] of labels.entries()) keys.set(keyOf(label), KEY_BYTES * index);
  return keys;
}
