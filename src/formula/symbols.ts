// What a formula can name.
import type { Range } from "../scenario/shape.ts";
import type { Address } from "./wasm/image.ts";

/** The world is the outermost kind, with one entity, so that every scope works alike. */
export interface Kind {
  id: string;
  parent?: Kind;
  /** Ids, in running order. */
  entities: string[];
  /** Each entity's index in the parent kind. */
  parents: number[];
  cells: Map<string, Cell>;
}

/** A bound of a var: a slot, or a compiled formula of the entity. */
export type Bound = Address | number;

export type Role =
  | { type: "var"; min?: Bound; max?: Bound }
  /** A whole number that carries its remainder, up to the value at `limit`. */
  | { type: "stock"; limit?: Address }
  | { type: "parameter"; range: Range }
  /** `refusal` says why a statement cannot write it. */
  | { type: "fixed"; refusal: string }
  /** Reads as 1 if the i32 at the address equals `equals`. */
  | { type: "flag"; equals: number };

/** One f64 for each entity of a kind. */
export interface Cell {
  name: string;
  kind: Kind;
  address: Address;
  role: Role;
  /** The first stage of a run at which it has a value. */
  from: Stage;
}

export const Stage = { Drawing: 0, Playing: 1, Ended: 2 } as const;
export type Stage = (typeof Stage)[keyof typeof Stage];

export interface EntitySymbol {
  kind: Kind;
  index: number;
}

/** An incident, card or ending that `enabled = false` has dropped keeps its name, and never happens. */
export const DROPPED = null;

export interface IncidentSymbol {
  kind: Kind;
  record: Address;
  occurrences: Address;
  tally: Address;
}

export interface CardSymbol {
  record: Address;
  tally: Address;
}

export class Symbols {
  readonly world: Kind = { id: "world", entities: ["world"], parents: [], cells: new Map() };
  /** Outer kinds first. The world is not among them. */
  readonly kinds = new Map<string, Kind>();
  readonly entities = new Map<string, EntitySymbol>();
  /** Dotted names of world-level cells. */
  readonly paths = new Map<string, Cell>();
  readonly metrics = new Set<string>();
  readonly tables = new Map<string, Address>();
  readonly incidents = new Map<string, IncidentSymbol | typeof DROPPED>();
  readonly cards = new Map<string, CardSymbol | typeof DROPPED>();
  readonly endings = new Map<string, number | typeof DROPPED>();
}

/** The kind, then those that it lies within, ending with the world. */
export function lineage(kind: Kind): Kind[] {
  return kind.parent ? [kind, ...lineage(kind.parent)] : [kind];
}

/** How reports name one entity's value of a cell. */
export function cellName(cell: Cell, index: number): string {
  return cell.kind.parent ? `entities.${cell.kind.entities[index]}.${cell.name}` : cell.name;
}
