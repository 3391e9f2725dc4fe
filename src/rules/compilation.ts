import type * as z from "zod";
import { onceForEachPair } from "../common/collections.ts";
import type { Checker, CheckOptions } from "../compiler/check/checker.ts";
import { Unit } from "../compiler/check/unit.ts";
import { read } from "../compiler/ir/build.ts";
import type { Address } from "../compiler/ir/image.ts";
import type { Node } from "../compiler/ir/nodes.ts";
import { type Cell, type Role, type Site, Stage } from "../compiler/ir/symbols.ts";
import { Fill } from "../generated/layout.ts";
import { dotted, type Path, sortedEntries } from "../scenario/data.ts";
import type { FormulaSource, Statements } from "../scenario/fields.ts";
import { canonicalPath } from "../scenario/merge.ts";
import { listOf } from "../scenario/script.ts";
import { type Range, rangeAt } from "../scenario/shape.ts";
import { Manifest } from "./manifest.ts";
import { Memory } from "./memory.ts";
import type { Rules } from "./schema.ts";
import type { FillValues } from "./starts.ts";

/** Where one number of the scenario lives. */
export interface Slot {
  cell: Cell;
  range: Range;
  /** For a table's key, the flag that says that the keys rise. */
  sortedFlag?: Address;
  /** For a card's weight that its deck works in ahead: the deck's `reviewAt`, which a change during a run must clear. */
  review?: Address;
  /** For a param that no run changes, the places of the entities that take this value. */
  copies?: Address[];
  /** For a number that the compiler also looks at: whether it would find and make the same of this other value. */
  compilesAlike?(value: number): boolean;
}

type SlotOptions = Partial<Pick<Cell, "address" | "role" | "name" | "of"> & Pick<Slot, "range" | "compilesAlike">>;

/** A number that is drawn for each run, and recorded as an input. */
export interface Draw {
  name: string;
  slot: Slot;
  /** Where its formula stands. */
  path: Path;
  source: FormulaSource;
}

export const ONLY_AT_START: Role = { type: "fixed", refusal: "it counts only when a run starts", isFinite: true };

/** Builds the IR of a key's value. */
export type Quantity = (checker: Checker) => Node;

/** A unit with its scenario and memory, and the ways in which a key becomes a slot or a function. */
export class Compilation<Document extends Rules = Rules> extends Unit {
  readonly document: Document;
  /** True when compiling for a replay, whose formulas report what they do. */
  readonly traced: boolean;
  /** The kinds without a capacity that an earlier attempt found a `remove` for. */
  removedKinds: Iterable<string> = [];
  /** True if the exact solver may take over its draws. Set it before emitting. */
  isSolvable = false;
  /** True if a player searches. */
  searches = false;
  readonly memory = new Memory();
  readonly manifest = new Manifest();
  /** Site 0 is the engine itself. */
  readonly sites: Site[] = [{ path: [], text: "", owner: this.symbols.world }];
  /** The cells whose changes a trace may report. */
  readonly changing = new Set<Cell>();
  /** By dotted path. */
  readonly slots = new Map<string, Slot>();
  /** Paths in `[tune]` that would have a slot if they were given a value. */
  readonly leftOut = new Set<string>();
  /** Draws that a model's own keys hold in place of a number. They may be added until formulas are built. */
  readonly ownDraws: Draw[] = [];
  /** Every value that the core copies or computes by itself. */
  readonly fills: FillValues[] = [];
  readonly schema: z.ZodType;
  /** Something made once for a pair of keys, such as the record of a group of incidents. */
  readonly shared = onceForEachPair();
  readonly #drawn: Set<string>;

  constructor(document: Document, schema: z.ZodType, traced: boolean) {
    super();
    this.traced = traced;
    this.document = document;
    this.schema = schema;
    this.symbols.maxPasses = document.run.max_passes ?? this.symbols.maxPasses;
    this.#drawn = new Set(Object.keys(document.uncertain).map(canonicalPath));
  }

  /**
   * True if `[uncertain]` names this path, which then needs a slot even where its key is left out.
   * Asking marks the path as one that may vary, so a `[tune]` range for it goes into `leftOut`.
   */
  isDrawn(path: Path): boolean {
    const key = dotted(path);
    if (Object.hasOwn(this.document.tune, key)) this.leftOut.add(key);
    return this.#drawn.has(key);
  }

  /** Gives a number its slot: a parameter in the run's state, unless `role` says otherwise. */
  slot(path: Path, value: number, given: SlotOptions = {}): Cell {
    const { address, role, name, of, compilesAlike } = given;
    const key = dotted(path);
    const range = given.range ?? rangeAt(this.schema, path);
    if (!range) throw new Error(`the schema has no number at ${key}`);
    const cell: Cell = {
      name: name ?? key,
      kind: this.symbols.world,
      address: address ?? this.memory.state.allocate(8),
      role: role ?? { type: "parameter", range },
      of,
      from: Stage.Drawing,
    };
    cell.address.write("f64", value);
    this.slots.set(key, { cell, range, compilesAlike });
    this.symbols.paths.set(key, cell);
    return cell;
  }

  /** A key that holds a number or a formula. Left out, it is `fallback`, or undefined without one. */
  quantity(path: Path, value: number | string | undefined, fallback: number): Quantity;
  quantity(path: Path, value: number | string | undefined): Quantity | undefined;
  quantity(path: Path, value: number | string | undefined, fallback?: number): Quantity | undefined {
    if (typeof value === "string") return (checker) => checker.formula(path, value);
    const number = value ?? fallback ?? (this.isDrawn(path) ? 0 : undefined);
    if (number === undefined) return undefined;
    const slot = this.slot(path, number);
    return () => read(slot);
  }

  /** These three return a place in the function table, or 0 for a key that is left out. */
  defineQuantity(options: CheckOptions, value: number | string | undefined): number {
    const quantity = this.quantity(options.path, value);
    return quantity ? this.define(options, quantity) : 0;
  }

  defineCondition(options: CheckOptions, source: FormulaSource | undefined): number {
    return source === undefined ? 0 : this.define(options, (checker) => checker.condition(options.path, source));
  }

  defineList(options: CheckOptions, statements: Statements | undefined, isHeld = false): number {
    const texts = listOf(statements);
    return texts.length > 0 ? this.define(options, (checker) => this.list(checker, texts, isHeld)) : 0;
  }

  fillList(fills: readonly FillValues[]): Address {
    for (const fill of fills) this.fills.push(fill);
    return this.memory.tables.list(Fill, fills);
  }

  /** Makes a name readable in every formula. */
  publish(name: string, address: Address, role: Role, from: Stage = Stage.Playing): Cell {
    const kind = this.symbols.world;
    const cell = { name, kind, address, role, from };
    (name.includes(".") ? this.symbols.paths : kind.cells).set(name, cell);
    return cell;
  }
}

/** The entries that `enabled = false` has not dropped, in id order. */
export function enabledEntries<T extends { enabled?: boolean }>(table: Record<string, T>): [string, T][] {
  return sortedEntries(table).filter(([, entry]) => entry.enabled !== false);
}
