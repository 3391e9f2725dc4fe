// What each perfect player does in each state, as columns.
import { countOffset, pilesByName, rowOf } from "../../compiler/ir/piles.ts";
import { addressOf, cellName, type IncidentSymbol } from "../../compiler/ir/symbols.ts";
import type { Loaded } from "../../engine/load.ts";
import type { ChoiceRows, StateField } from "../../engine/solver/choice-rows.ts";
import type { Solved } from "../../engine/solving.ts";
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
  /** By the value of `option`, its place within its choice. */
  places: number[];
  /** The player's expected goal from there, and how much more that is than under its next best option. */
  goal: StrategyColumn;
  margin: StrategyColumn;
}

interface NamedField extends StateField {
  name: string;
  names?: readonly string[];
}

/** A state that does not know its tick has 0 for it. */
export function fieldsOf({ compiled }: Loaded): NamedField[] {
  const { changing, inputs, columns, row, symbols } = compiled;
  const number = (name: string, address: number): NamedField => ({ name, address, type: "f64" });
  const cells = [...symbols.kinds.values(), symbols.world].flatMap((kind) => [...kind.cells.values()]);
  const inState = cells.filter(
    (cell) => (cell.role.type === "var" || changing.has(cell)) && !cell.address.region.isConstant,
  );
  const piles = [...pilesByName(symbols)].flatMap(([name, { pile, owner }]) =>
    pile.kind.entities.map(
      (design, index): NamedField => ({
        name: `${name}.${design}`,
        address: rowOf(pile, owner).value + countOffset(index),
        type: "i32",
      }),
    ),
  );
  const incidents = [...symbols.incidents].flatMap(([id, incident]) =>
    (incident?.kind.entities ?? []).map((entity, index): NamedField => {
      const occurrence = (incident as IncidentSymbol).occurrences.item(index, Occurrence.size);
      const name = incident?.kind.parent ? `entities.${entity}.active(${id})` : `active(${id})`;
      return { name, address: occurrence.value + Occurrence.fields.active.offset, type: "bool" };
    }),
  );
  return [
    number("tick", STATE_ADDRESS + Run.fields.tick.offset),
    ...inputs.map(({ path }, index) => number(path, row + 8 * (columns.firstInput + index))),
    ...inState.flatMap((cell) =>
      cell.kind.entities.map((_, index) => ({
        ...number(cellName(cell, index), addressOf(cell, index).value),
        names: cell.of?.names,
      })),
    ),
    ...piles,
    ...incidents,
  ];
}

export function strategyTable({ compiled }: Loaded, fields: readonly NamedField[], solved: Solved): StrategyTable {
  const rows = solved.rows as ChoiceRows;
  const choiceIds = compiled.tallied.map((entry) =>
    entry.type === "option" ? entry.card : entry.type === "alternative" ? entry.choice : "",
  );
  const choiceNames = [...new Set(choiceIds)];
  const choiceOf = choiceIds.map((id) => choiceNames.indexOf(id));
  const firsts = choiceNames.map((id) => choiceIds.indexOf(id));
  return {
    rows: rows.option.length,
    player: { name: "player", names: solved.goals.map(([id]) => id), values: rows.player },
    choice: { name: "choice", names: choiceNames, values: rows.option.map((option) => choiceOf[option]) },
    state: fields.flatMap(({ name, names }, index) => {
      const values = rows.fields[index];
      return values ? { name, names, values } : [];
    }),
    option: { name: "option", names: compiled.tallied.map(({ id }) => id), values: rows.option },
    places: choiceIds.map((_, option) => option - firsts[choiceOf[option]]),
    goal: { name: "goal", values: rows.goal },
    margin: { name: "margin", values: rows.margin },
  };
}
