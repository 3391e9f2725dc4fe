// A table whose keys are whole and close together is looked up by index.
import type { Address } from "../../ir/image.ts";
import type { Node, NodeOf } from "../../ir/nodes.ts";
import { type Facts, GUESS } from "./facts.ts";
import { ANYTHING, contains, isExact } from "./intervals.ts";
import type { Rewriter } from "./rewriter.ts";
import { arithmetic, held, isInteger, itemOf, literal } from "./values.ts";

const MAX_SPAN = 1024;

/** Undefined unless each is one whole number, which no run changes. */
function wholesIn(facts: Facts, column: Address): number[] | undefined {
  if (column.integer > MAX_SPAN) return undefined;
  const intervals = Array.from({ length: column.integer }, (_, row) => {
    const slot = facts.given.slotAt(column.item(row));
    return (slot && facts.columnOf(slot)?.all) ?? ANYTHING;
  });
  return intervals.every((one) => isExact(one) && contains(GUESS, one)) ? intervals.map(({ low }) => low) : undefined;
}

/** A place for each key from `first` to `last`. One more at each end stands for all the keys beyond it. */
interface Index {
  first: number;
  last: number;
  areFound: Int32Array;
  results: Int32Array;
}

function indexOf(facts: Facts, table: NodeOf<"table">): Index | undefined {
  const [keys, values] = [wholesIn(facts, table.keys), wholesIn(facts, table.values)];
  if (!keys || !values) return undefined;
  const [first, last] = [Math.min(...keys) - 1, Math.max(...keys) + 1];
  if (last - first > MAX_SPAN) return undefined;
  const [areFound, results] = [0, values[0]].map((absent) => new Int32Array(last - first + 1).fill(absent));
  // Of two rows with one key, the first counts.
  for (let row = keys.length - 1; row >= 0; row--) {
    areFound[keys[row] - first] = 1;
    results[keys[row] - first] = values[row];
  }
  return { first, last, areFound, results };
}

/** A `lookup`'s result, which has a value only if it is found. `setup` comes first. */
interface Row {
  setup: Node[];
  isFound: Node;
  value: Node;
}

/** The row, if the node is a `lookup` in such a table of whole values. Otherwise, the node rewritten. */
export function rowOrValue(rewriter: Rewriter, node: Node): Row | Node {
  if (node.op !== "table" || node.name !== "lookup") return rewriter.value(node);
  const { facts } = rewriter;
  const key = rewriter.value(node.args[0]);
  const index = isInteger(key) && facts.once(node.values, "index", () => indexOf(facts, node) ?? false);
  if (!index) return rewriter.unchanged(node, undefined, [key]);

  const nearest = arithmetic("min", arithmetic("max", key, literal(index.first)), literal(index.last));
  const [place, setup] = held(arithmetic("-", nearest, literal(index.first)));
  return { setup, isFound: itemOf(index.areFound, place), value: itemOf(index.results, place) };
}
