import type * as z from "zod";
import { parseList } from "../formula/blocks.ts";
import { numberAt, truthAt } from "../formula/compile.ts";
import { compileList, type Perform } from "../formula/list.ts";
import type { Routine, RoutineOptions } from "../formula/routine.ts";
import { type Cell, type Kind, type Role, Stage } from "../formula/symbols.ts";
import { Unit } from "../formula/unit.ts";
import { type Code, f64 } from "../formula/wasm/code.ts";
import type { Address } from "../formula/wasm/image.ts";
import { dotted, type Path, sortedEntries } from "../scenario/data.ts";
import type { FormulaSource } from "../scenario/fields.ts";
import { canonicalPath } from "../scenario/merge.ts";
import { type Range, rangeAt } from "../scenario/shape.ts";
import type { Rules } from "./schema.ts";

/** Where one number of the scenario lives. */
export interface Slot {
  cell: Cell;
  range: Range;
}

/** A number that is drawn for each run, and recorded as an input. */
export interface Draw {
  name: string;
  slot: Slot;
  /** Where its formula stands. */
  path: Path;
  source: FormulaSource;
}

export const ONLY_AT_START: Role = { type: "fixed", refusal: "it counts only when a run starts" };

/** Compiled code that yields a key's value. */
export type Quantity = (routine: Routine) => Code;

/** A unit with its scenario, and the ways in which a key becomes a slot or a function. */
export class Compilation<Document extends Rules = Rules> extends Unit {
  readonly document: Document;
  /** By dotted path. */
  readonly slots = new Map<string, Slot>();
  /** Paths in `[tune]` that would have a slot if they were given a value. */
  readonly leftOut = new Set<string>();
  /** Draws that a model's own keys hold in place of a number. They may be added until formulas are built. */
  readonly ownDraws: Draw[] = [];
  readonly schema: z.ZodType;
  readonly #drawn: Set<string>;

  constructor(document: Document, schema: z.ZodType, traced: boolean) {
    super(traced);
    this.document = document;
    this.schema = schema;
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
  slot(
    path: Path,
    value: number,
    { address, role, name }: Partial<Pick<Cell, "address" | "role" | "name">> = {},
  ): Cell {
    const key = dotted(path);
    const range = rangeAt(this.schema, path);
    if (!range) throw new Error(`the schema has no number at ${key}`);
    const cell: Cell = {
      name: name ?? key,
      kind: this.symbols.world,
      address: address ?? this.memory.state.allocate(8),
      role: role ?? { type: "parameter", range },
      from: Stage.Drawing,
    };
    cell.address.write("f64", value);
    this.slots.set(key, { cell, range });
    this.symbols.paths.set(key, cell);
    return cell;
  }

  /** A key that holds a number or a formula. Left out, it is `fallback`, or undefined without one. */
  quantity(path: Path, value: number | string | undefined, fallback: number): Quantity;
  quantity(path: Path, value: number | string | undefined): Quantity | undefined;
  quantity(path: Path, value: number | string | undefined, fallback?: number): Quantity | undefined {
    if (typeof value === "string") return (routine) => numberAt(routine, path, value);
    const number = value ?? fallback ?? (this.isDrawn(path) ? 0 : undefined);
    if (number === undefined) return undefined;
    const { address } = this.slot(path, number);
    return () => f64.load(address);
  }

  /** These three return a place in the function table, or 0 for a key that is left out. */
  defineQuantity(options: RoutineOptions, value: number | string | undefined): number {
    const quantity = this.quantity(options.path, value);
    return quantity ? this.define(options, quantity) : 0;
  }

  defineCondition(options: RoutineOptions, source: FormulaSource | undefined): number {
    return source === undefined
      ? 0
      : this.define(options, (routine) => f64.fromI32(truthAt(routine, options.path, source)));
  }

  defineList(options: RoutineOptions, texts: readonly string[] | undefined, act?: Perform): number {
    if (!texts?.length) return 0;
    return this.define(options, (routine) => [this.list(routine, options.path, texts, act), f64.const(0)]);
  }

  list(routine: Routine, path: Path, texts: readonly string[], act?: Perform): Code {
    return compileList(routine, parseList(this, path, texts), act);
  }

  /** Makes a name readable in every formula. */
  publish(name: string, address: Address, role: Role, from: Stage = Stage.Playing): Cell {
    const kind: Kind = this.symbols.world;
    const cell = { name, kind, address, role, from };
    (name.includes(".") ? this.symbols.paths : kind.cells).set(name, cell);
    return cell;
  }
}

/** The entries that `enabled = false` has not dropped, in id order. */
export function enabledEntries<T extends { enabled?: boolean }>(table: Record<string, T>): [string, T][] {
  return sortedEntries(table).filter(([, entry]) => entry.enabled !== false);
}
