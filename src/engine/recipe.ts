// How a job was made, as plain data, so that another machine can make the same one.
import { type Compiled, compile, type Extras } from "../rules/compile.ts";
import type { Model } from "../rules/model.ts";
import type { Rules } from "../rules/schema.ts";
import type { Finding } from "../scenario/problem.ts";

/** By path. */
export type Numbers = Readonly<Record<string, number>>;

/** All that a compilation depends on. */
export interface Source extends Extras {
  /** Merged, with defaults filled in. */
  scenario: Rules;
}

export interface Recipe {
  source: Source;
  seed: string;
  numbers?: Numbers;
  /** Streams that take their second draw. */
  redrawn?: readonly number[];
  /** States that the runs go on from. */
  starts?: readonly Uint8Array<ArrayBuffer>[];
}

/** A compilation for batches. One that has no recipe can be played only on this machine. */
export interface Build extends Compiled {
  recipe?: Pick<Recipe, "source" | "numbers">;
}

/** As `compile`, but the result remembers what it was compiled from. */
export function build(scenario: Rules, model: Model, extras: Extras = {}): { findings: Finding[]; compiled?: Build } {
  const { findings, compiled } = compile(scenario, model, extras);
  return { findings, compiled: compiled && { ...compiled, recipe: { source: { scenario, ...extras } } } };
}
