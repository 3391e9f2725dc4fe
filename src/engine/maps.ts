// What a replay needs to draw a linked kind as a map. The changes then tell how its values went on.
import { idAt, serialAt } from "../compiler/ir/rosters.ts";
import { addressOf, type Kind, type Link, type Symbols } from "../compiler/ir/symbols.ts";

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
  /** The entities of other kinds that stand on it: by the value that says where, with each one's first index there. */
  pieces: { kind: string; value: string; start: Record<string, number> }[];
}

function piecesOn(linked: Kind, { kinds }: Symbols, memory: DataView): LinkMap["pieces"] {
  return [...kinds.values()].flatMap((kind) => {
    const cell = [...kind.cells.values()].find(({ of }) => of?.kind === linked);
    if (!cell || kind === linked) return [];
    const present = [...kind.entities.keys()].filter((index) => serialAt(kind, index, memory) > 0);
    const start = present.map((index) => [
      idAt(kind, index, memory),
      memory.getFloat64(addressOf(cell, index).value, true),
    ]);
    return { kind: kind.id, value: cell.name, start: Object.fromEntries(start) };
  });
}

export function mapOf({ id, kind, directed, grid, neighbours }: Link, symbols: Symbols, memory: DataView): LinkMap {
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
    pieces: piecesOn(kind, symbols, memory),
  };
}
