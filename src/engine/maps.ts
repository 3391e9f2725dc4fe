// What a replay needs to draw a linked kind as a map. The changes then tell how its values went on.
import { addressOf, type Link } from "../compiler/ir/symbols.ts";

export interface LinkMap {
  id: string;
  of: string;
  directed: boolean;
  entities: string[];
  /** One or the other. A pair that runs both ways is listed once. */
  grid?: [width: number, height: number];
  pairs?: [from: string, to: string][];
  /** Each var and param as the first tick found it, in the order of `entities`. */
  start: Record<string, number[]>;
}

export function mapOf({ id, kind, directed, grid, neighbours }: Link, memory: DataView): LinkMap {
  const entities = kind.entities.slice(0, neighbours.length);
  const pairs = (): LinkMap["pairs"] =>
    neighbours.flatMap((others, from) =>
      others.filter((to) => directed || from < to).map((to): [string, string] => [entities[from], entities[to]]),
    );
  const start = [...kind.cells].map(([name, cell]) => [
    name,
    entities.map((_, index) => memory.getFloat64(addressOf(cell, index).value, true)),
  ]);
  return {
    id,
    of: kind.id,
    directed,
    entities,
    ...(grid ? { grid } : { pairs: pairs() }),
    start: Object.fromEntries(start),
  };
}
