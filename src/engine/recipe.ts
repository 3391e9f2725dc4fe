// How a job was made, as plain data, so that another machine can make the same one.
import { type Compiled, compile } from "../rules/compile.ts";
import type { Model } from "../rules/model.ts";
import type { Questions } from "../rules/results.ts";
import type { Rules } from "../rules/schema.ts";
import type { Finding } from "../scenario/problem.ts";

/** By path. */
export type Numbers = Readonly<Record<string, number>>;

/** All that a compilation depends on. */
export interface Source extends Questions {
  /** Merged, with defaults filled in. */
  scenario: Rules;
  /** For `withChange`, whose result is no longer a valid scenario and so cannot travel as one. */
  change?: Numbers;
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

/** No scenario can have this id, and it sorts after all that one can. */
const HIDDEN = "\uffff";

/** The same runs, with one more decision that never comes up, whose answer sets these values. */
export function withChange(scenario: Rules, change: Numbers): Rules {
  const answer = Object.entries(change).map(([path, value]) => `${path} = ${value}`);
  return { ...scenario, decisions: { ...scenario.decisions, [HIDDEN]: { when: "0", answer } } };
}

/** As `compile`, but the result remembers what it was compiled from. */
export function build(
  scenario: Rules,
  model: Model,
  { change, ...questions }: Omit<Source, "scenario"> = {},
): { findings: Finding[]; compiled?: Build } {
  const { findings, compiled } = compile(change ? withChange(scenario, change) : scenario, model, questions);
  return { findings, compiled: compiled && { ...compiled, recipe: { source: { scenario, change, ...questions } } } };
}
