import { Population } from "./populations";

const UNREACHED: i32 = -1;

/** What `distance` searches. Each address is that of a run of i32. */
@unmanaged
export class Graph {
  size: i32;
  /** The entities with a link to entity i are `sources[starts[i]]` up to `sources[starts[i + 1]]`. */
  starts: usize;
  sources: usize;
  directed: bool;
  /** Set if its entities can be removed. */
  population: Population | null;

  /** A cache: row r has the steps from every entity to entity `targets[r] - 1`. One more row follows, for no cache. */
  rowCount: i32;
  rows: usize;
  targets: usize;
  queue: usize;
  /** Where the last search that missed the cache began. */
  lastFrom: i32;
}

function item(first: usize, index: i32): i32 {
  return load<i32>(first + 4 * index);
}

/** The fewest steps, or -1. */
export function distance(graph: Graph, from: i32, to: i32): i32 {
  if (from === to) return 0;
  if (max(from, to) >= graph.size) return UNREACHED;
  const population = graph.population;
  if (population && population.census.declaredLost > 0) {
    if (!population.isDeclared(from) || !population.isDeclared(to)) return UNREACHED;
    return item(search(graph, to, graph.rowCount, population), from);
  }

  if (!isCached(graph, to) && !graph.directed) {
    // A loop may hold either end still.
    if (isCached(graph, from) || graph.lastFrom === from) return item(rowFor(graph, from), to);
    graph.lastFrom = from;
  }
  return item(rowFor(graph, to), from);
}

function isCached(graph: Graph, target: i32): bool {
  return item(graph.targets, target % graph.rowCount) === target + 1;
}

function rowFor(graph: Graph, target: i32): usize {
  const row = target % graph.rowCount;
  if (isCached(graph, target)) return graph.rows + 4 * graph.size * row;
  store<i32>(graph.targets + 4 * row, target + 1);
  return search(graph, target, row, null);
}

/** Breadth first, against the links. */
function search(graph: Graph, target: i32, row: i32, population: Population | null): usize {
  const steps = graph.rows + 4 * graph.size * row;
  memory.fill(steps, 0xff, 4 * graph.size);
  store<i32>(steps + 4 * target, 0);
  store<i32>(graph.queue, target);
  for (let next = 0, queued = 1; next < queued; next++) {
    const entity = item(graph.queue, next);
    for (let link = item(graph.starts, entity); link < item(graph.starts, entity + 1); link++) {
      const source = item(graph.sources, link);
      if (item(steps, source) !== UNREACHED || (population && !population.isDeclared(source))) continue;
      store<i32>(steps + 4 * source, item(steps, entity) + 1);
      store<i32>(graph.queue + 4 * queued++, source);
    }
  }
  return steps;
}
