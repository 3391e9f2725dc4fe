// Every choice of a perfect player, as columns that can be posted from a worker.
import { STATE_ADDRESS } from "../../generated/layout.ts";
import type { Solver } from "./solver.ts";
import { choicesOf, goalUnder } from "./strategy.ts";

/** A value in the state block. */
export interface StateField {
  address: number;
  type: "f64" | "i32" | "bool";
}

export interface ChoiceRows {
  /** A place among the perfect players. */
  player: Float64Array;
  /** The tally of the option taken. */
  option: Float64Array;
  goal: Float64Array;
  margin: Float64Array;
  /** For each field that was asked for, unless it is the same in every row. */
  fields: (Float64Array | undefined)[];
}

const ROWS_BETWEEN_PAUSES = 5_000;

function read(state: DataView, { address, type }: StateField): number {
  const at = address - STATE_ADDRESS;
  return type === "f64" ? state.getFloat64(at, true) : type === "i32" ? state.getInt32(at, true) : state.getUint8(at);
}

export async function choiceRowsOf(
  { expander: { graph, keys }, play, sides, leaders }: Solver,
  asked: readonly StateField[],
  pause: () => Promise<void> | undefined,
): Promise<ChoiceRows> {
  const nodes = play ? choicesOf(graph) : [];
  const column = (): Float64Array => new Float64Array(nodes.length);
  const rows: ChoiceRows = { player: column(), option: column(), goal: column(), margin: column(), fields: [] };
  const records = leaders.map(({ record }) => record);
  const state = new DataView(keys.words.buffer);
  const firsts: number[] = [];

  for (let row = 0; play && row < nodes.length; row++) {
    if (row % ROWS_BETWEEN_PAUSES === 0) await pause();
    const node = nodes[row];
    const at = graph.choiceAt(node);
    let next = -Infinity;
    for (let place = 0; place < graph.actionsOf[node]; place++) {
      const goal = goalUnder(graph, play, sides, node, place);
      if (place === play.taken[node]) rows.goal[row] = goal;
      else next = Math.max(next, goal);
    }
    rows.player[row] = records.indexOf(graph.records[at]);
    rows.option[row] = graph.records[at + 2 + play.taken[node]];
    rows.margin[row] = Math.max(rows.goal[row] - next, 0);

    keys.decode(graph.keyBytes, graph.keyStart[node]);
    for (let index = 0; index < asked.length; index++) {
      const value = read(state, asked[index]);
      firsts[index] ??= value;
      // A column is made only once its value has differed, since most never do.
      if (value !== firsts[index]) rows.fields[index] ??= column().fill(firsts[index]);
      const values = rows.fields[index];
      if (values) values[row] = value;
    }
  }
  return rows;
}
