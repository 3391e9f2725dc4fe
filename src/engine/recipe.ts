// How a job was made, as plain data, so that another machine can make the same one.
import { atOnce, type Steps } from "../common/slices.ts";
import { type Compiled, compiling, type Extras } from "../rules/compile.ts";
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

interface Built {
  findings: Finding[];
  compiled?: Build;
}

/** As `compiling`, but the result remembers what it was compiled from. */
export function* building(scenario: Rules, model: Model, extras: Extras = {}): Steps<Built> {
  const { findings, compiled } = yield* compiling(scenario, model, extras);
  return { findings, compiled: compiled && { ...compiled, recipe: { source: { scenario, ...extras } } } };
}

export function build(scenario: Rules, model: Model, extras?: Extras): Built {
  return atOnce(building(scenario, model, extras));
}
