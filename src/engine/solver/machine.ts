// What the solver needs of an instance, and what an instance asks of the solver.
import type { Shape } from "../../compiler/ir/image.ts";

/** The core's calls to the host, in a solvable build. */
export interface SolverHooks {
  /** The outcome of a `Forced` draw. */
  force(draw: number, a: number, b: number, c: number, identity: number): number;
  /** At a point where ways through a tick may meet. */
  reach(hasLocals: number): void;
  /** The option for the player at this address to take, or `NO_OPTION`. `scripted` is what its own policy would say. */
  consult(player: number, count: number, scripted: number): number;
}

export interface SolverCore {
  startTraced(run: number): void;
  playSilently(untilTicks: number): void;
  finishRun(): void;
  abandonRun(): void;
  placeWord(which: number): number;
  listOutcomes(outcomes: number, draw: number, a: number, b: number, c: number): number;
}

export interface Machine {
  readonly view: DataView;
  readonly core: SolverCore;
  hooks: SolverHooks;
  reserve(bytes: number): number;
  field<S extends Shape>(shape: S, address: number, name: keyof S["fields"] & string): number;
  items(shape: Shape, list: number): number[];
  /** Gives something if the run failed meanwhile. */
  attempt(play: () => void): object | undefined;
  evaluate(formula: number, entity?: number): number;
}
