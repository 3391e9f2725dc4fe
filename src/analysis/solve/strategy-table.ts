// What each perfect player does in each state, as columns.
import { countOffset, pilesByName, rowOf } from "../../compiler/ir/piles.ts";
import { addressOf, cellName, type IncidentSymbol } from "../../compiler/ir/symbols.ts";
import type { Loaded } from "../../engine/load.ts";
import type { Solver } from "../../engine/solver/solver.ts";
import { choicesOf, goalUnder } from "../../engine/solver/strategy.ts";
import { Occurrence, Run, STATE_ADDRESS } from "../../generated/layout.ts";

/** One value for each row. With `names`, a value is a place among them, or -1 for none. */
export interface StrategyColumn {
  name: string;
  values: Float64Array;
  names?: readonly string[];
}

export interface StrategyTable {
  rows: number;
  player: StrategyColumn;
  choice: StrategyColumn;
  /** The values that differ between rows. */
  state: StrategyColumn[];
  option: StrategyColumn;
  /** The player's expected goal from there, and how much more that is than under its next best option. */
  goal: StrategyColumn;
  margin: StrategyColumn;
}

interface Reader {
  name: string;
  names?: readonly string[];
  read(state: DataView): number;
}

function readersOf({ compiled }: Loaded, isTimed: boolean): Reader[] {
  const { changing, inputs, columns, row, symbols } = compiled;
  const number = (address: number) => (state: DataView) => state.getFloat64(address - STATE_ADDRESS, true);
  const cells = [...symbols.kinds.values(), symbols.world].flatMap((kind) => [...kind.cells.values()]);
  const inState = cells.filter(
    (cell) => (cell.role.type === "var" || changing.has(cell)) && !cell.address.region.isConstant,
  );
  const piles = [...pilesByName(symbols)].flatMap(([name, { pile, owner }]) =>
    pile.kind.entities.map((design, index) => {
      const at = rowOf(pile, owner).value + countOffset(index) - STATE_ADDRESS;
      return { name: `${name}.${design}`, read: (state: DataView) => state.getInt32(at, true) };
    }),
  );
  const incidents = [...symbols.incidents].flatMap(([id, incident]) =>
    (incident?.kind.entities ?? []).map((entity, index) => {
      const at =
        (incident as IncidentSymbol).occurrences.item(index, Occurrence.size).value + Occurrence.fields.active.offset;
      const name = incident?.kind.parent ? `entities.${entity}.active(${id})` : `active(${id})`;
      return { name, read: (state: DataView) => state.getUint8(at - STATE_ADDRESS) };
    }),
  );
  return [
    ...(isTimed ? [{ name: "tick", read: number(STATE_ADDRESS + Run.fields.tick.offset) }] : []),
    ...inputs.map(({ path }, index) => ({ name: path, read: number(row + 8 * (columns.firstInput + index)) })),
    ...inState.flatMap((cell) =>
      cell.kind.entities.map((_, index) => ({
        name: cellName(cell, index),
        names: cell.of?.names,
        read: number(addressOf(cell, index).value),
      })),
    ),
    ...piles,
    ...incidents,
  ];
}

export function strategyTable(loaded: Loaded, solver: Solver): StrategyTable {
  const {
    expander: { graph, keys },
    play,
    sides,
    leaders,
    isTimed,
  } = solver;
  const { tallied } = loaded.compiled;
  const nodes = play ? choicesOf(graph) : [];
  const column = (name: string, names?: readonly string[]): StrategyColumn => ({
    name,
    names,
    values: new Float64Array(nodes.length),
  });
  const choiceIds = tallied.map((entry) =>
    entry.type === "option" ? entry.card : entry.type === "alternative" ? entry.choice : "",
  );
  const choiceNames = [...new Set(choiceIds)];
  const table = {
    player: column(
      "player",
      leaders.map(({ id }) => id),
    ),
    choice: column("choice", choiceNames),
    option: column(
      "option",
      tallied.map(({ id }) => id),
    ),
    goal: column("goal"),
    margin: column("margin"),
  };
  const readers = readersOf(loaded, isTimed);
  const state = new DataView(keys.words.buffer);
  const firsts: number[] = [];
  // A column is made only once its value has differed, since most never do.
  const varying: (StrategyColumn | undefined)[] = [];

  for (const [row, node] of nodes.entries()) {
    const [at, taken] = [graph.choiceAt(node), play?.taken[node] as number];
    const option = graph.records[at + 2 + taken];
    let [own, next] = [0, -Infinity];
    for (let place = 0; play && place < graph.actionsOf[node]; place++) {
      const goal = goalUnder(graph, play, sides, node, place);
      if (place === taken) own = goal;
      else next = Math.max(next, goal);
    }
    table.player.values[row] = leaders.findIndex(({ record }) => record === graph.records[at]);
    table.choice.values[row] = choiceNames.indexOf(choiceIds[option]);
    table.option.values[row] = option;
    table.goal.values[row] = own;
    table.margin.values[row] = Math.max(own - next, 0);

    keys.decode(graph.keyBytes, graph.keyStart[node]);
    for (let index = 0; index < readers.length; index++) {
      const value = readers[index].read(state);
      firsts[index] ??= value;
      if (!varying[index] && value !== firsts[index]) {
        varying[index] = column(readers[index].name, readers[index].names);
        varying[index]?.values.fill(firsts[index]);
      }
      const values = varying[index]?.values;
      if (values) values[row] = value;
    }
  }
  return { rows: nodes.length, ...table, state: varying.filter((one) => one !== undefined) };
}
