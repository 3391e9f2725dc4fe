// A table whose keys are whole and close together is looked up by index.
import type { Address } from "../../ir/image.ts";
import type { Node } from "../../ir/nodes.ts";
import { GUESS } from "./facts.ts";
import { contains, isExact } from "./intervals.ts";
import type { Rewriter } from "./rewriter.ts";
import { numberAt } from "./state.ts";
import { arithmetic, held, intervalOf, isInteger, itemOf, literal } from "./values.ts";

const MAX_SPAN = 1024;

/** Undefined unless each is one whole number. */
function wholesIn(rewriter: Rewriter, column: Address): number[] | undefined {
  if (column.integer > MAX_SPAN) return undefined;
  const intervals = Array.from({ length: column.integer }, (_, row) =>
    intervalOf(numberAt(rewriter, column.item(row))),
  );
  return intervals.every((one) => isExact(one) && contains(GUESS, one)) ? intervals.map(({ low }) => low) : undefined;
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
  const key = rewriter.value(node.args[0]);
  const keys = isInteger(key) ? wholesIn(rewriter, node.keys) : undefined;
  const values = keys && wholesIn(rewriter, node.values);
  // One more place at each end stands for all the keys beyond it.
  const [first, last] = keys ? [Math.min(...keys) - 1, Math.max(...keys) + 1] : [0, 0];
  if (!keys || !values || last - first > MAX_SPAN) return rewriter.unchanged(node, undefined, [key]);

  const nearest = arithmetic("min", arithmetic("max", key, literal(first)), literal(last));
  const [place, setup] = held(arithmetic("-", nearest, literal(first)));
  const [areFound, results] = [0, values[0]].map((absent) => new Int32Array(last - first + 1).fill(absent));
  // Of two rows with one key, the first counts.
  for (let row = keys.length - 1; row >= 0; row--) {
    areFound[keys[row] - first] = 1;
    results[keys[row] - first] = values[row];
  }
  return { setup, isFound: itemOf(areFound, place), value: itemOf(results, place) };
}
