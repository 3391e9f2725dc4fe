// The fewest steps between two linked entities.
import { Graph } from "../../generated/layout.ts";
import type { Address } from "../ir/image.ts";
import type { Link } from "../ir/symbols.ts";
import { layOutGroups } from "./coverage.ts";
import type { Emitters, FunctionEmitter } from "./function.ts";
import { type Code, I32, i32, select, times, type Variable, ZERO } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

/** The distances that one link's cache holds: all of them, for up to 2,048 entities. */
const CACHED_DISTANCES = 2 ** 22;
const SMALL_GRID = 100;

function layOutGraph(out: FunctionEmitter, { neighbours, directed, kind }: Link): Address {
  const { tables } = out.target.memory;
  const size = neighbours.length;
  const incoming: number[][] = neighbours.map(() => []);
  for (const [from, others] of neighbours.entries()) for (const to of others) incoming[to].push(from);
  const { starts, members: sources } = layOutGroups(out, incoming);
  const rowCount = Math.max(1, Math.min(size, Math.floor(CACHED_DISTANCES / size)));
  const { cache } = out.target.memory;
  const [targets, queue, rows] = [rowCount, size, (rowCount + 1) * size].map((count) => cache.allocate(4 * count));
  return tables.record(Graph, {
    size,
    starts,
    sources,
    directed,
    population: kind.roster?.record,
    rowCount,
    rows,
    targets,
    queue,
  });
}

function onGrid(out: FunctionEmitter, width: number, ends: Code[]): Code {
  const [a, b, rows, columns] = out.target.shared(out, "grid", () => [0, 1, 2, 3].map(() => out.temporary(I32)));
  const size = (gap: Variable): Code => select(gap.get, i32.sub(ZERO, gap.get), i32.ge(gap.get, ZERO));
  const rowOf = (end: Variable): Code => i32.divide(end.get, i32.const(width));
  return [
    [a.set(ends[0]), b.set(ends[1])],
    rows.set(i32.sub(rowOf(a), rowOf(b))),
    columns.set(i32.sub(i32.sub(a.get, b.get), times(rows.get, width))),
    i32.add(size(rows), size(columns)),
  ];
}

/** One load is quicker than the arithmetic. */
function fromTable(out: FunctionEmitter, link: Link, width: number, [from, to]: Code[]): Code {
  const size = link.neighbours.length;
  const table = out.target.shared(link, "distances", () => {
    const steps = (a: number, b: number): number =>
      Math.abs((a % width) - (b % width)) + Math.abs(Math.floor(a / width) - Math.floor(b / width));
    return out.target.memory.tables.integers(
      Array.from({ length: size * size }, (_, pair) => steps(pair % size, Math.floor(pair / size))),
    );
  });
  return i32.load(table, times(i32.add(from, times(to, size)), 4));
}

export const LINKS = {
  distance(out, { link, args }) {
    const ends = args.map((end) => out.emit(end));
    if (link.grid && !link.kind.roster)
      return link.neighbours.length <= SMALL_GRID
        ? fromTable(out, link, link.grid[0], ends)
        : onGrid(out, link.grid[0], ends);
    return callCore("distance", i32.const(out.target.shared(link, "graph", () => layOutGraph(out, link))), ends);
  },
} satisfies Partial<Emitters>;
