import { isReused } from "../compiler/ir/rosters.ts";
import type { NameList } from "../compiler/ir/symbols.ts";
import { canonicalPath } from "../scenario/merge.ts";
import type { Loaded } from "./load.ts";

/** The metrics and uncertain inputs whose numbers stand for names. */
export function listsOfColumns({ compiled: { gauges, columns, slots }, document }: Loaded): Map<string, NameList> {
  const lists = new Map<string, NameList>();
  // A metric of the scenario's own replaces the var of its name.
  for (const { name, of } of gauges)
    if (of && !isReused(of) && !Object.hasOwn(document.metrics, name)) lists.set(name, of);
  for (const path of columns.inputs) {
    const of = slots.get(canonicalPath(path))?.cell.of;
    if (of) lists.set(path, of);
  }
  return lists;
}
