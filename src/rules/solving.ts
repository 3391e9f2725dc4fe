// What the exact solver must know of a scenario, as plain data.
import type { Address } from "../compiler/ir/image.ts";
import { type IrFunction, walk } from "../compiler/ir/nodes.ts";
import { pilesByName, rowOf } from "../compiler/ir/piles.ts";
import { SERIAL_BYTES } from "../compiler/ir/rosters.ts";
import {
  addressOf,
  ancestorsOf,
  type Cell,
  cellName,
  lineage,
  type Pile,
  Stage,
  strideOf,
} from "../compiler/ir/symbols.ts";
import type { Uses } from "../compiler/passes/uses.ts";
import { Column } from "../generated/layout.ts";
import { dotted } from "../scenario/data.ts";
import { quoted } from "../scenario/problem.ts";
import type { Compilation } from "./compilation.ts";
import type { Gate } from "./gates.ts";
import type { PlayerInfo } from "./players.ts";
import type { Columns } from "./results.ts";

export interface SolverPlayer extends Pick<PlayerInfo, "id" | "policy" | "goal" | "index"> {
  record: number;
}

export interface SolverPlan {
  /** True if the rules may depend on the tick, and the second if a goal may. */
  readsClock: boolean;
  goalsReadClock: boolean;
  /** The addresses of the vars that nothing reads or records. */
  unread: number[];
  /** The recorded vars that rules only add to and nothing reads, each with its column. */
  counters: { address: number; column: number }[];
  /** The tallies that a formula reads. */
  counted: number[];
  /** The core's `Spreadable` records. */
  spreadables: number[];
  players: SolverPlayer[];
  row: number;
  maxTicks: number;
  /** For refusals: the key and the text of each site, and the named parts of the state. */
  sites: [key: string, text: string][];
  parts: { name: string; address: number; bytes: number }[];
}

function readsClock({ memory }: Compilation, { body }: IrFunction): boolean {
  const isClock = ({ value }: Address): boolean =>
    value === memory.run("tick").value || value === memory.run("ticks").value;
  let found = false;
  walk(body, (node) => {
    found ||= node.op === "read" ? isClock(node.cell.address) : node.op === "load" && isClock(node.address);
  });
  return found;
}

/** Call once memory has been placed. */
export function solverPlanOf(
  compilation: Compilation,
  uses: Uses,
  players: PlayerInfo[],
  row: Address,
  columns: Columns,
  gates: readonly Gate[],
): SolverPlan {
  const { document, functions, fills, slots, symbols, manifest } = compilation;
  const [read, counted] = [new Set<Cell>(), new Set<number>()];
  for (const { body } of functions) {
    walk(body, (node) => {
      if (node.op === "read" || node.op === "base") read.add(node.cell);
      if (node.op === "times") counted.add(node.counted.tally.value);
    });
  }
  const recorded = new Set(fills.map(({ source }) => (source as Address | undefined)?.value));
  const unread = [...uses.written]
    .filter((cell) => cell.role.type === "var" && !read.has(cell))
    .flatMap((cell) => cell.kind.entities.map((_, index) => cell.address.value + index * strideOf(cell)))
    .filter((address) => !recorded.has(address));

  const hasRhythm = Object.entries(document.decks).some(([id, { every = 1 }]) => {
    const { cell } = slots.get(`decks.${id}.every`) ?? {};
    return every > 1 || compilation.isDrawn(["decks", id, "every"]) || (cell !== undefined && uses.written.has(cell));
  });
  const spawns = [...symbols.kinds.values()].some(({ roster }) => roster);
  const timed = functions.filter((ir) => readsClock(compilation, ir));
  const isGoal = ({ path }: IrFunction): boolean => path[0] === "players";
  return {
    readsClock: hasRhythm || spawns || timed.some(({ stage = Stage.Playing }) => stage === Stage.Playing),
    goalsReadClock:
      timed.some(isGoal) ||
      (players.some(({ readsMetrics }) => readsMetrics) && timed.some(({ path }) => path[0] === "metrics")),
    unread,
    counters: countersOf(
      compilation,
      [...uses.written].filter((cell) => !read.has(cell)),
      row,
      columns,
      gates,
    ),
    counted: [...counted],
    spreadables: [...manifest.spreadables.values()].map(({ value }) => value),
    players: players.map(({ id, policy, goal, index, record }) => ({ id, policy, goal, index, record: record.value })),
    row: row.item(0).value,
    maxTicks: document.run.max_ticks,
    sites: compilation.sites.map(({ path, text }) => [dotted(path), text]),
    parts: partsOf(compilation),
  };
}

/** A gate may take a counter's plain mean or sum, since those follow from its moments. */
function countersOf(
  { functions, fills }: Compilation,
  unread: readonly Cell[],
  row: Address,
  { metrics }: Columns,
  gates: readonly Gate[],
): SolverPlan["counters"] {
  const isFree = ({ role, of, kind }: Cell): boolean =>
    role.type === "var" && (role.min ?? role.max ?? of ?? kind.roster) === undefined;
  const cells = new Set(unread.filter(isFree));
  const loads = new Map<number, number>();
  for (const { body } of functions) {
    walk(body, (node) => {
      if (node.op === "load") loads.set(node.address.value, (loads.get(node.address.value) ?? 0) + 1);
      if (node.op === "assign" && (node.timing !== "now" || !["+=", "-="].includes(node.operator)))
        cells.delete(node.cell);
    });
  }
  const plain = gates.flatMap(({ aggregates }) => aggregates.map((one) => "name" in one && one.name));
  const targets = new Map(fills.map(({ source, target }) => [(source as Address)?.value, (target as Address).value]));
  return [...cells].flatMap((cell) =>
    cell.kind.entities.flatMap((_, index) => {
      const address = addressOf(cell, index).value;
      const target = targets.get(address) ?? Number.NaN;
      const column = (target - row.item(0).value) / 8;
      const name = metrics[column - Column.FirstMetric];
      return name && (loads.get(target) ?? 0) === plain.filter((one) => one === name).length ? { address, column } : [];
    }),
  );
}

function partsOf({ symbols, memory, changing }: Compilation): SolverPlan["parts"] {
  const cells = [symbols.world, ...symbols.kinds.values()]
    .flatMap((kind) => [...kind.cells.values()])
    .filter((cell) => (cell.role.type === "var" || changing.has(cell)) && !cell.address.region.isConstant);
  return [
    { name: "ticks", address: memory.run("ticks").value, bytes: 8 },
    ...cells.flatMap((cell) =>
      cell.kind.entities.map((_, index) => ({
        name: cellName(cell, index),
        address: addressOf(cell, index).value,
        bytes: 8,
      })),
    ),
    ...[...symbols.kinds.values()].flatMap(({ id, roster, entities }) =>
      roster
        ? {
            name: `which of the kind ${id} exist`,
            address: roster.serials.value,
            bytes: SERIAL_BYTES * entities.length,
          }
        : [],
    ),
    ...[...pilesByName(symbols)].map(([name, { pile, owner }]) => ({
      name,
      address: rowOf(pile, owner).value,
      bytes: pile.stride,
    })),
  ];
}

/** Why this scenario cannot be solved, or played perfectly. `isSolved` is for exact odds. */
export function checkSolvable(compilation: Compilation, players: readonly PlayerInfo[], isSolved: boolean): void {
  const { document, symbols } = compilation;
  const perfect = players.filter(({ policy }) => policy === "perfect");
  const searcher = players.find(({ policy }) => policy === "search");
  if (document.model !== "world") {
    const cause = `the ${document.model} model has continuous draws of its own`;
    const message = `only a world scenario can be solved exactly, since ${cause}; use run, or policy = "search"`;
    compilation.report({ path: isSolved ? ["model"] : perfect[0].path, message });
  } else if (isSolved && searcher) {
    const message = 'a search samples, so its odds are not exact; solve with "perfect", "best" or "random", or use run';
    compilation.report({ path: searcher.path, message });
  }
  for (const { id, kind, index, path } of perfect) {
    const knows = ({ owner }: Pile): boolean =>
      owner.parent !== undefined &&
      (owner === kind || lineage(kind).includes(owner)
        ? owner.entities.length === 1
        : lineage(owner).includes(kind) &&
          kind.parent !== undefined &&
          ancestorsOf(owner, kind).every((holder) => holder === index));
    const hidden = symbols.piles.find((pile) => pile.hidden && !knows(pile));
    if (!hidden) continue;
    const cause = `the pile ${quoted(hidden.id)} is hidden from ${quoted(id)}`;
    const remedy = 'use "search", or set hidden = false if its contents can be worked out';
    const message = `perfect play needs a game with nothing hidden, and ${cause}; ${remedy}`;
    compilation.report({ path, message });
    return;
  }
}
