// What a save holds of a run's state, besides the cells that formulas name. All else is constant or is derived again.

import type { Address, FieldType } from "../compiler/ir/image.ts";
import type { IrFunction } from "../compiler/ir/nodes.ts";
import type { Cell, NameList } from "../compiler/ir/symbols.ts";
import type { FirstValues } from "../compiler/passes/indexes.ts";
import { FOREVER } from "../generated/layout.ts";
import type { Range } from "../scenario/shape.ts";

/** The values that a field may be given. A pointer or an index is stored as the name of one of its `choices`. */
export interface Domain extends Partial<Range> {
  choices?: ReadonlyMap<string | null, number>;
  /** A number is stored as its name in this list. With `isOpen`, one that has no name is legal too. */
  of?: NameList;
  isOpen?: boolean;
  /** Formulas can read it, but the model works it out again from what is saved. */
  isDerived?: boolean;
  /** Working it out again may round otherwise, so in an unedited scenario the saved value is put back afterwards. */
  isPinned?: boolean;
  /** For what is not simply in the field. */
  read?(memory: DataView): number;
}

export const ANY: Domain = {};
export const DERIVED: Domain = { isDerived: true };
export const AMOUNT: Domain = { low: 0 };
export const SHARE: Domain = { low: 0, high: 1 };
export const FLAG: Domain = { low: 0, high: 1, whole: true };
export const COUNT: Domain = { low: 0, high: FOREVER, whole: true };
/** Leaves room to add any run's length. */
export const CLOCK: Domain = { low: 0, high: 1.5 * FOREVER, whole: true };

/** One value, as the field of a named record. If a cell lies there too, it is saved under the cell's name. */
export interface SavedField {
  record: string;
  field: string;
  address: Address;
  type: FieldType;
  domain: Domain;
}

export class Manifest {
  /** For each cell that a statement writes as a parameter, its list of the core's records. */
  readonly parameters = new Map<Cell, Address>();
  /** For each cell that an `over` changes, its record. */
  readonly spreadables = new Map<Cell, Address>();
  /** All that gives a value to the vars with neither bounds nor a list. It is called only for a game. */
  plainVars = (): { functions: readonly IrFunction[]; starts: FirstValues } => ({ functions: [], starts: new Map() });
  readonly #sources: (() => SavedField[])[] = [];

  /** `list` is called only for a game, and after memory has been placed. */
  keep(list: () => SavedField[]): void {
    this.#sources.push(list);
  }

  get kept(): SavedField[] {
    return this.#sources.flatMap((list) => list());
  }
}
