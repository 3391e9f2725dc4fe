// Numbers that no run changes, one for each entity. A kind may have very many, so each column is summed up once.
import type { Interval, Node } from "../../ir/nodes.ts";
import { contains, FINITE, INTEGERS, isExact, join } from "./intervals.ts";
import { hasEffect, itemOf, known, literal, using } from "./values.ts";

export interface Column {
  each: readonly Interval[];
  all: Interval;
  /** Only if each is known, and is one. */
  integers?: Int32Array;
}

export function columnOf(each: readonly Interval[]): Column {
  const all = each.reduce(join, each[0] ?? FINITE);
  const areIntegers = contains(INTEGERS, all) && each.every(isExact);
  return { each, all, integers: areIntegers ? Int32Array.from(each, ({ low }) => low) : undefined };
}

/** That entity's number. `load` is how the general build gets it. */
export function entryOf({ each, all, integers }: Column, entity: Node, load: Node): Node {
  const interval = (entity.op === "const" && each[entity.value]) || all;
  if (isExact(interval) && hasEffect(entity)) return using(entity, () => literal(interval.low));
  return integers ? itemOf(integers, entity, interval) : known(load, interval);
}
