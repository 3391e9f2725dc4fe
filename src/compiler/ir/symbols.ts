// What a formula can name.
import type { Path } from "../../scenario/data.ts";
import type { DisplayText } from "../../scenario/fields.ts";
import type { Range } from "../../scenario/shape.ts";
import type { Line } from "../syntax/blocks.ts";
import type { Expression } from "../syntax/expression.ts";
import type { ChoiceSymbol } from "./choices.ts";
import type { Address } from "./image.ts";

/** The world is the outermost kind, with one entity, so that every scope works alike. */
export interface Kind {
  id: string;
  parent?: Kind;
  /** Ids, in running order. With a roster, a name follows for each spare index, such as `creep[7]`. */
  entities: string[];
  /** Set if a run can spawn or remove its entities. */
  roster?: Roster;
  /** Each entity's index in the parent kind. */
  parents: number[];
  cells: Map<string, Cell>;
  formulas?: Map<string, KindFormula>;
  /** Each entity's table in the scenario, where that is not `entities.ID`, and its display name. */
  paths?: string[];
  names?: (DisplayText | undefined)[];
}

/** Names for the numbers from 0. `kind` is there if they are its entities. */
export interface NameList {
  names: readonly string[];
  kind?: Kind;
}

export interface ParsedFormula {
  path: Path;
  text: string;
  syntax: Expression;
}

export interface FormulaCase extends ParsedFormula {
  /** It stands for all the texts of its shape, and reads their numbers from columns. */
  isMerged?: boolean;
}

/** Read like a var, and worked out inside the entity at each read. */
export interface KindFormula {
  name: string;
  /** The kind's own comes first. */
  cases: FormulaCase[];
  /** Each entity's place among them. */
  caseOf: Float64Array;
}

export interface UserFunction {
  id: string;
  args: readonly string[];
  /** Its `value` or its `do`. Absent after a mistake that has been reported. */
  body?: ParsedFormula | Line[];
  hasValue: boolean;
}

/** A line of the story: the words around its values, and the list of each value that stands for a name. */
export interface Saying {
  words: readonly string[];
  lists: readonly (NameList | undefined)[];
}

/** A bound of a var: a slot, or a compiled formula of the entity. */
export type Bound = Address | number;

export type Role =
  | { type: "var"; min?: Bound; max?: Bound }
  /** A whole number that carries its remainder, up to the value at `limit`. */
  | { type: "stock"; limit?: Address }
  | { type: "parameter"; range: Range }
  /** The model keeps other state in step with it, so a write goes to the core's `writeModel` with this code. */
  | { type: "model"; field: number }
  /** `refusal` says why a statement cannot write it. What a model derives may overflow, unless it `isFinite`. */
  | { type: "fixed"; refusal: string; isFinite?: boolean }
  /** Reads as 1 if the i32 at the address equals `equals`. */
  | { type: "flag"; equals: number };

/** One f64 for each entity of a kind. */
export interface Cell {
  name: string;
  kind: Kind;
  address: Address;
  /** The bytes from one entity's value to the next, where they are fields of records and not a plain column. */
  stride?: number;
  /** A specialised build may keep an i32 in place of each f64. */
  isInteger?: boolean;
  role: Role;
  /** Its values stand for these names, or for `none`. */
  of?: NameList;
  /** The first stage of a run at which it has a value. */
  from: Stage;
  /** It has `record = false`. */
  isUnrecorded?: boolean;
}

/** One entity's value of a cell. */
export interface Place {
  cell: Cell;
  index: number;
}

/** A formula or statement that a change, an effect or a fault can be traced to. */
export interface Site {
  path: Path;
  text: string;
  /** The kind that `run.actor` indexes. */
  owner: Kind;
  /** In a function, the list that called it. */
  list?: Path;
  saying?: Saying;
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
  id: string;
  record: Address;
  tally: Address;
}

/** Each column is a list of numbers. */
export interface TableSymbol {
  keys: Address;
  /** The other column, if there is only one. */
  values?: Address;
  /** By name. Rows of `[key, value]` have none. */
  columns: Map<string, Address>;
}

/** A part of the state block that no cell names. */
export interface Span {
  address: Address;
  bytes: number;
}

/** Who exists. Its span holds the core's `Census`, and then the two arrays. */
export interface Roster extends Span {
  /** An i32 for each index: its entity's serial, and the entity that it lies within. */
  serials: Address;
  parents: Address;
  declared: number;
  capacity: number;
  /** The number in the id of the first newcomer. */
  firstNumber: number;
  /** The core's `Population`. */
  record: Address;
  /** For a kind with a capacity, the formula that gives a newcomer its start values. */
  birth?: number;
  /** The kinds that lie directly within it, and the vars and params that have it as their `of`. */
  inner: Kind[];
  namers: Cell[];
}

/** Copies of the entities of one kind, as plain counts in the state block. */
export interface Pile extends Span {
  id: string;
  /** The kind whose entities are its designs. */
  kind: Kind;
  /** Each entity of this kind has one. */
  owner: Kind;
  /** Each owner has a row of i32, this many bytes long: the pile's size, then its copies of each design. */
  stride: number;
  /** A spare row outside the state block, for the cards that meet a `where`. */
  sieve: Address;
  hidden: boolean | "own";
  refill?: Pile;
  /** The cards that could come to it from one owner of each pile, for the estimate of a tick's steps. */
  mostCards: number;
}

/** Which entities of a kind are neighbours. */
export interface Link {
  id: string;
  kind: Kind;
  directed: boolean;
  grid?: [width: number, height: number];
  /** For each declared entity, those that it leads to, in rising order. */
  neighbours: number[][];
}

export class Symbols {
  readonly world: Kind = { id: "world", entities: ["world"], parents: [], cells: new Map() };
  /** Outer kinds first. The world is not among them. */
  readonly kinds = new Map<string, Kind>();
  readonly entities = new Map<string, EntitySymbol>();
  /** Entities by the path of their own table, such as `factions.blue`. */
  readonly tablesOfEntities = new Map<string, EntitySymbol>();
  /** Dotted names of world-level cells. */
  readonly paths = new Map<string, Cell>();
  /** Names that the model would publish in another scenario, each with what is missing. */
  readonly withheld = new Map<string, string>();
  /** Each distinct list that an `of` spells out. */
  readonly lists = new Map<string, NameList>();
  readonly functions = new Map<string, UserFunction>();
  /** The ids of the kinds that a `remove` names. Only a model in which entities may come and go has it. */
  removedKinds?: Set<string>;
  readonly piles: Pile[] = [];
  readonly links = new Map<string, Link>();
  readonly metrics = new Set<string>();
  readonly tables = new Map<string, TableSymbol>();
  readonly incidents = new Map<string, IncidentSymbol | typeof DROPPED>();
  readonly cards = new Map<string, CardSymbol | typeof DROPPED>();
  readonly choices = new Map<string, ChoiceSymbol>();
  readonly endings = new Map<string, number | typeof DROPPED>();
  /** Of a loop whose count is not a literal. */
  maxPasses = 1_000;
  /** True if any kind has `formulas`. */
  hasFormulas = false;
}

/** The kind, then those that it lies within, ending with the world. */
export function lineage(kind: Kind): Kind[] {
  return kind.parent ? [kind, ...lineage(kind.parent)] : [kind];
}

/** For each entity of `kind`, the index of the entity of `outer` that holds it. */
export function ancestorsOf(kind: Kind, outer: Kind): number[] {
  if (!kind.parent || kind.parent === outer) return kind.parents;
  const above = ancestorsOf(kind.parent, outer);
  return kind.parents.map((parent) => above[parent]);
}

export function isWritable({ role }: Cell): boolean {
  return role.type !== "fixed" && role.type !== "flag";
}

export function strideOf(cell: Cell): number {
  return cell.stride ?? 8;
}

export function addressOf(cell: Cell, index: number): Address {
  return cell.address.plus(strideOf(cell) * index);
}

export function entityPath(kind: Kind, index: number): string {
  return kind.paths?.[index] ?? `entities.${kind.entities[index]}`;
}

/** How reports name one entity's value of a cell. */
export function cellName(cell: Cell, index: number): string {
  return cell.kind.parent ? `${entityPath(cell.kind, index)}.${cell.name}` : cell.name;
}

/** The entity whose table a path lies in, such as `factions.blue` for `factions.blue.morale`, and the rest. */
export function ownerOf(symbols: Symbols, path: string): { owner: EntitySymbol; rest: string[] } | undefined {
  const parts = path.split(".");
  for (let length = parts.length - 1; length > 1; length--) {
    const owner = symbols.tablesOfEntities.get(parts.slice(0, length).join("."));
    if (owner) return { owner, rest: parts.slice(length) };
  }
  return undefined;
}
