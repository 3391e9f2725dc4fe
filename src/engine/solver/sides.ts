// The goals at every end of a game. One value serves all perfect players, so each must want it large or small.
import { Builtin, Run, STATE_ADDRESS } from "../../generated/layout.ts";
import type { SolverPlayer } from "../../rules/solving.ts";
import { InputError, quoted } from "../../scenario/problem.ts";
import type { Expander } from "./expander.ts";
import { NodeKind, UNEXPANDED, UNRESOLVED } from "./graph.ts";
import type { Machine } from "./machine.ts";

/** A player's goal is `offset + sign × value`. */
export interface Side {
  sign: 1 | -1;
  offset: number;
}

export interface Goals {
  /** The first leader's goal if the run ended at each node, or timed out there. */
  values: Float64Array;
  range: number;
  /** By the address of the player. One whose goal neither follows that value nor opposes it is left out. */
  sides: Map<number, Side>;
}

const TOLERANCE = 1e-9;
const NODES_BETWEEN_PAUSES = 5_000;

/** Tests whether a goal is the first one plus a constant, or a constant less it. */
class Relation {
  readonly #offsets: [number, number][] = [
    [Infinity, -Infinity],
    [Infinity, -Infinity],
  ];

  add(first: number, own: number): void {
    for (const [index, offset] of [own - first, own + first].entries()) {
      const range = this.#offsets[index];
      [range[0], range[1]] = [Math.min(range[0], offset), Math.max(range[1], offset)];
    }
  }

  side(scale: number): Side | undefined {
    const index = this.#offsets.findIndex(([low, high]) => !(high - low > TOLERANCE * scale));
    const offset = this.#offsets[index]?.[0];
    return index < 0 ? undefined : { sign: index === 0 ? 1 : -1, offset: Number.isFinite(offset) ? offset : 0 };
  }
}

export async function goalsOf(
  machine: Machine,
  expander: Expander,
  leaders: readonly SolverPlayer[],
  others: readonly SolverPlayer[],
  pause: () => Promise<void> | undefined,
): Promise<Goals> {
  const { graph } = expander;
  const players = [...leaders, ...others.filter(({ goal }) => goal)];
  const relations = players.map(() => new Relation());
  const [values, goals] = [new Float64Array(graph.count), new Float64Array(players.length)];
  const failed: number[] = [];
  let [lowest, highest, count] = [Infinity, -Infinity, 1];
  const readGoals = (chance: number): void => {
    const isError = machine.view.getInt32(STATE_ADDRESS + Run.fields.ending.offset, true) === Builtin.Error;
    const read = (): void => {
      for (let place = 0; place < count; place++)
        goals[place] += chance * machine.evaluate(players[place].goal, players[place].index);
    };
    if (isError || machine.attempt(read)) goals.fill(Number.NaN);
  };

  for (let node = UNRESOLVED + 1; node < graph.count; node++) {
    if (node % NODES_BETWEEN_PAUSES === 0) await pause();
    const kind = graph.kind[node];
    if (kind !== NodeKind.Ended && kind !== NodeKind.Closed) continue;
    const isEnd = kind === NodeKind.Ended || graph.firstAction[node] === UNEXPANDED;
    count = isEnd ? players.length : 1;
    goals.fill(0);
    expander.finish(node, undefined, readGoals);
    values[node] = goals[0];
    if (Number.isNaN(goals[0])) failed.push(node);
    else if (isEnd) {
      [lowest, highest] = [Math.min(lowest, goals[0]), Math.max(highest, goals[0])];
      for (let place = 1; place < count; place++) relations[place].add(goals[0], goals[place]);
    }
  }

  if (lowest > highest) [lowest, highest] = [0, 0];
  const range = highest - lowest || Math.max(Math.abs(lowest), 1);
  const sides = new Map<number, Side>();
  for (const [place, { id, record }] of players.entries()) {
    const side = relations[place].side(range);
    if (side) sides.set(record, side);
    else if (place < leaders.length) throw notOpposed(players[0].id, id);
  }
  // A run that fails is the worst result, and between opponents one that neither would seek.
  const isContested = leaders.some(({ record }) => sides.get(record)?.sign === -1);
  for (const node of failed) values[node] = isContested ? (lowest + highest) / 2 : lowest - range;
  return { values, range, sides };
}

function notOpposed(first: string, second: string): InputError {
  const advice = "give all but one a fixed policy, or use search";
  return new InputError({
    key: `players.${second}`,
    message: `the goals of ${quoted(first)} and ${quoted(second)} neither have a constant sum nor are the same, so no one way to play is perfect; ${advice}`,
  });
}
