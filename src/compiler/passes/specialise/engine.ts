// The core's own integers, as cells, and loops over indexes.
import { Census, FOREVER } from "../../../generated/layout.ts";
import { block, declare, get, read, set } from "../../ir/build.ts";
import type { Address } from "../../ir/image.ts";
import { type Interval, type Local, make, type Node } from "../../ir/nodes.ts";
import { type Cell, type Kind, Stage } from "../../ir/symbols.ts";
import { wholes } from "./intervals.ts";
import { entitiesOf } from "./rewriter.ts";
import { after, arithmetic, comparison, held, known, literal, ONE, typeFor, ZERO } from "./values.ts";

export interface Field {
  get: Node;
  set(value: Node): Node;
}

export const CLOCKS = wholes(0, 2 * FOREVER - 1);
const ENGINE: Kind = { id: "engine", entities: [], parents: [], cells: new Map() };

/** With `index`, of the records that lie `stride` bytes apart. An interval that is not whole makes it an f64. */
export function field(address: Address, interval: Interval, index = ZERO, stride = 0): Field {
  const role = { type: "var" } as const;
  const cell: Cell = {
    name: "",
    kind: ENGINE,
    address,
    stride,
    isInteger: interval.isWhole,
    role,
    from: Stage.Playing,
  };
  return {
    get: { ...read(cell, index), type: typeFor(interval), interval },
    set: (value) => make("overwrite", "void", [index, value], { cell }),
  };
}

export interface Variable extends Field {
  declare(value: Node): Node;
}

/** A new local, which must never leave this interval. */
export function variable(interval: Interval): Variable {
  const local: Local = { type: typeFor(interval), isChanged: true };
  return {
    get: { ...get(local), interval },
    set: (value) => set(local, value),
    declare: (value) => declare(local, value),
  };
}

/** Runs `body` for each index of the kind that may be in use as the loop starts. */
export function forIndexes(kind: Kind, body: (index: Node) => Node): Node {
  const count = wholes(0, kind.entities.length);
  const inUse = kind.roster && field(kind.roster.address.plus(Census.fields.end.offset), count).get;
  const [end, setup] = held(inUse ?? literal(count.high));
  const next = variable(count);
  const [index, naming] = held(known(next.get, entitiesOf(kind)));
  const pass = block([...naming, body({ ...index, type: kind }), next.set(arithmetic("+", index, ONE))]);
  return after([...setup, next.declare(ZERO)], make("loop", "void", [comparison(next.get, "<", end), pass]));
}
