// Vars and params, for the world and for each kind, and the order in which a run fills them.
import { numberAt } from "../formula/compile.ts";
import { readPlace } from "../formula/names.ts";
import { RESERVED } from "../formula/statement.ts";
import { type Bound, type Cell, type Kind, type Role, Stage } from "../formula/symbols.ts";
import type { Values } from "../formula/wasm/image.ts";
import { bounded } from "../formula/writes.ts";
import type { Fill } from "../generated/layout.ts";
import { isTable, type Path, sortedEntries } from "../scenario/data.ts";
import { type Compilation, ONLY_AT_START } from "./compilation.ts";
import { inDependencyOrder } from "./order.ts";
import type { Rules, VarTable } from "./schema.ts";

export type FillValues = Values<typeof Fill>;

/** The `vars` and `params` of the world or of a kind. */
export interface Declarations extends Pick<Rules, "vars" | "params"> {
  path: Path;
}

/** Consecutive entities of a kind, with the values that they give in place of the kind's. */
export interface Population {
  path: Path;
  first: number;
  count: number;
  vars: Record<string, number | string>;
  params: Record<string, number>;
}

interface Start {
  path: Path;
  copies: FillValues[];
  /** Start formulas, then the clamp. */
  formulas: FillValues[];
  /** What its start formulas read, and what its bounds read. */
  reads: Set<Cell>[];
  boundReads: Set<Cell>[];
}

export function asTable(value: Rules["vars"][string]): VarTable {
  return isTable(value) ? value : { start: value };
}

export class Vars {
  /** Those that belong in the metrics and in a replay's frames. */
  readonly recorded: Cell[] = [];
  readonly #compilation: Compilation;
  readonly #starts = new Map<Cell, Start>();

  constructor(compilation: Compilation) {
    this.#compilation = compilation;
  }

  declareWorld(): void {
    const { document, symbols } = this.#compilation;
    for (const [name, value] of sortedEntries(document.params)) {
      this.#claim(this.#compilation.slot(["params", name], value, { name }), ["params", name]);
    }
    this.declareKind(symbols.world, { path: [], vars: document.vars, params: {} }, [
      { path: [], first: 0, count: 1, vars: {}, params: {} },
    ]);
    for (const name of Object.keys(document.vars))
      symbols.paths.set(`vars.${name}`, symbols.world.cells.get(name) as Cell);
  }

  declareKind(kind: Kind, { path, vars, params }: Declarations, populations: readonly Population[]): void {
    for (const [name, value] of sortedEntries(params)) {
      const role: Role = { type: "parameter", range: { low: -Infinity, high: Infinity, whole: false } };
      const cell = this.#column(kind, name, role, [...path, "params", name]);
      this.#fill(cell, [...path, "params", name], value, populations, "params");
    }
    for (const [name, declared] of sortedEntries(vars)) {
      const { start = 0, min, max, record } = asTable(declared);
      const varPath = [...path, "vars", name];
      const role: Role = { type: "var" };
      const cell = this.#column(kind, name, role, varPath);
      const entry = this.#fill(cell, [...varPath, "start"], start, populations, "vars");
      role.min = this.#bound(kind, [...varPath, "min"], min, entry);
      role.max = this.#bound(kind, [...varPath, "max"], max, entry);
      if (role.min !== undefined || role.max !== undefined) entry.formulas.push(this.#clamp(cell, varPath));
      if (record !== false) this.recorded.push(cell);
    }
  }

  /** Call once the formulas are built. Plain numbers come first, so only formulas need ordering. */
  startFills(): FillValues[] {
    const starts = this.#starts;
    const started = (sets: Set<Cell>[]): Cell[] => sets.flatMap((set) => [...set]).filter((cell) => starts.has(cell));
    const needs = (cell: Cell): Cell[] => started(starts.get(cell)?.reads ?? []);
    inDependencyOrder(starts.keys(), needs, (cycle) => {
      const message = `these start values depend on each other: ${cycle.map((cell) => cell.name).join(" -> ")}`;
      this.#compilation.report({ path: starts.get(cycle[0])?.path ?? [], message });
    });
    // Bounds may refer to each other, as two vars that must not cross do.
    const withBounds = (cell: Cell): Cell[] => [...needs(cell), ...started(starts.get(cell)?.boundReads ?? [])];
    const ordered = inDependencyOrder(
      inDependencyOrder(starts.keys(), withBounds, () => {}),
      needs,
      () => {},
    );
    return [
      ...[...starts.values()].flatMap((start) => start.copies),
      ...ordered.flatMap((cell) => starts.get(cell)?.formulas ?? []),
    ];
  }

  #claim(cell: Cell, path: Path): void {
    const refuse = (message: string): void => this.#compilation.report({ path, atKey: true, message });
    const { document } = this.#compilation;
    if (RESERVED.has(cell.name)) refuse(`"${cell.name}" is a reserved word`);
    else if (!cell.kind.cells.has(cell.name)) cell.kind.cells.set(cell.name, cell);
    else if (cell.kind.parent || (path[0] === "vars" && Object.hasOwn(document.params, cell.name))) {
      refuse(`"${cell.name}" is both a var and a param`);
    } else refuse(`the ${document.model} model already has a value called "${cell.name}"`);
  }

  #column(kind: Kind, name: string, role: Role, path: Path): Cell {
    const address = this.#compilation.memory.state.allocate(8 * kind.entities.length);
    const cell = { name, kind, address, role, from: Stage.Playing };
    this.#claim(cell, path);
    return cell;
  }

  #fill(
    cell: Cell,
    path: Path,
    value: number | string,
    populations: readonly Population[],
    table: "vars" | "params",
  ): Start {
    const start: Start = { path, copies: [], formulas: [], reads: [], boundReads: [] };
    const shared = this.#source(cell.kind, path, value, start);
    for (const { path: entityPath, first, count, [table]: own } of populations) {
      const ownPath = [...entityPath, table, cell.name];
      const isOwn = Object.hasOwn(own, cell.name) || (cell.kind.parent && this.#compilation.isDrawn(ownPath));
      const from = isOwn
        ? this.#source(cell.kind, ownPath, Object.hasOwn(own, cell.name) ? own[cell.name] : 0, start)
        : shared;
      (from.formula ? start.formulas : start.copies).push({ ...from, target: cell.address, first, count });
    }
    this.#starts.set(cell, start);
    return start;
  }

  #source(owner: Kind, path: Path, value: number | string, start: Start): FillValues {
    if (typeof value === "number")
      return { source: this.#compilation.slot(path, value, { role: ONLY_AT_START }).address };
    const formula = this.#compilation.define({ path, owner }, (routine) => {
      start.reads.push(routine.reads);
      return numberAt(routine, path, value);
    });
    return { formula };
  }

  #bound(owner: Kind, path: Path, value: number | string | undefined, start: Start): Bound | undefined {
    const compilation = this.#compilation;
    if (typeof value !== "string") {
      return value !== undefined || compilation.isDrawn(path) ? compilation.slot(path, value ?? 0).address : undefined;
    }
    return compilation.define(
      { path, owner, noDraws: "a bound cannot be random; draw it into a var instead" },
      (routine) => {
        start.boundReads.push(routine.reads);
        return numberAt(routine, path, value);
      },
    );
  }

  #clamp(cell: Cell, path: Path): FillValues {
    const formula = this.#compilation.define({ path, owner: cell.kind }, ({ self: { index } }) =>
      bounded({ cell, index }, readPlace({ cell, index })),
    );
    return { target: cell.address, formula, first: 0, count: cell.kind.entities.length };
  }
}
