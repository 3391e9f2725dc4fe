// Vars and params, for the world and for each kind.
import type { CheckOptions } from "../compiler/check/checker.ts";
import { read } from "../compiler/ir/build.ts";
import { make } from "../compiler/ir/nodes.ts";
import { type Bound, type Cell, type Kind, type Role, Stage } from "../compiler/ir/symbols.ts";
import { RESERVED } from "../compiler/syntax/statement.ts";
import { isTable, type Path, sortedEntries } from "../scenario/data.ts";
import { unknown } from "../scenario/suggest.ts";
import { type Compilation, ONLY_AT_START } from "./compilation.ts";
import type { Rules, VarTable } from "./schema.ts";
import { type Computed, type FillValues, orderStarts, type Start } from "./starts.ts";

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

function asTable(value: Rules["vars"][string]): VarTable {
  return isTable(value) ? value : { start: value };
}

export class Vars {
  /** Those that belong in the metrics and in a replay's frames. */
  readonly recorded: Cell[] = [];
  readonly #compilation: Compilation;
  readonly #declared = new Set<Cell>();
  readonly #starts = new Map<Cell, Start[]>();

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
    for (const population of populations) this.#checkOwnValues(kind, { vars, params }, population);
    for (const [name, value] of sortedEntries(params)) {
      const role: Role = { type: "parameter", range: { low: -Infinity, high: Infinity, whole: false } };
      const cell = this.#column(kind, name, role, [...path, "params", name]);
      this.#starts.set(cell, this.#startsOf(cell, [...path, "params", name], value, populations, "params"));
    }
    for (const [name, declared] of sortedEntries(vars)) {
      const { start = 0, min, max, record } = asTable(declared);
      const varPath = [...path, "vars", name];
      const role: Role = { type: "var" };
      const cell = this.#column(kind, name, role, varPath);
      const bounds: Computed[] = [];
      role.min = this.#bound(kind, [...varPath, "min"], min, bounds);
      role.max = this.#bound(kind, [...varPath, "max"], max, bounds);
      const clamp = role.min === undefined && role.max === undefined ? undefined : this.#clamp(cell, varPath);
      const starts = this.#startsOf(cell, [...varPath, "start"], start, populations, "vars");
      this.#starts.set(
        cell,
        starts.map((one) => ({ ...one, bounds, clamp })),
      );
      if (record !== false) this.recorded.push(cell);
    }
  }

  /** Call once the formulas are built. */
  startFills(): FillValues[] {
    return orderStarts(this.#starts, (finding) => this.#compilation.report(finding));
  }

  #checkOwnValues(kind: Kind, declared: Pick<Rules, "vars" | "params">, population: Population): void {
    for (const [table, other] of [
      ["vars", "params"],
      ["params", "vars"],
    ] as const) {
      for (const name of Object.keys(population[table]).filter((own) => !Object.hasOwn(declared[table], own))) {
        const message = Object.hasOwn(declared[other], name)
          ? `${kind.id} has "${name}" among its ${other}, so give it under ${other}`
          : unknown(`${table.slice(0, -1)} of ${kind.id}`, name, Object.keys(declared[table]));
        this.#compilation.report({ path: [...population.path, table, name], atKey: true, message });
      }
    }
  }

  #claim(cell: Cell, path: Path): void {
    const refuse = (message: string): void => this.#compilation.report({ path, atKey: true, message });
    const { document } = this.#compilation;
    if (RESERVED.has(cell.name)) refuse(`"${cell.name}" is a reserved word`);
    else if (!cell.kind.cells.has(cell.name)) cell.kind.cells.set(cell.name, cell);
    else if (this.#declared.has(cell.kind.cells.get(cell.name) as Cell)) {
      refuse(`"${cell.name}" is both a var and a param`);
    } else refuse(`the ${document.model} model already has a value called "${cell.name}"`);
    this.#declared.add(cell);
  }

  #column(kind: Kind, name: string, role: Role, path: Path): Cell {
    const address = this.#compilation.memory.state.allocate(8 * kind.entities.length);
    const cell = { name, kind, address, role, from: Stage.Playing };
    this.#claim(cell, path);
    return cell;
  }

  #startsOf(
    cell: Cell,
    path: Path,
    value: number | string,
    populations: readonly Population[],
    table: "vars" | "params",
  ): Start[] {
    const shared = this.#source(cell.kind, path, value);
    return populations.map(({ path: entityPath, first, count, [table]: own }) => {
      const ownPath = [...entityPath, table, cell.name];
      const start = { cell, first, count, bounds: [] };
      if (Object.hasOwn(own, cell.name)) return { ...start, from: this.#source(cell.kind, ownPath, own[cell.name]) };
      if (!cell.kind.parent || !this.#compilation.isDrawn(ownPath)) return { ...start, from: shared };
      return { ...start, from: this.#source(cell.kind, ownPath, typeof value === "number" ? value : 0) };
    });
  }

  #source(owner: Kind, path: Path, value: number | string): Start["from"] {
    if (typeof value === "string") return this.#compute({ path, owner }, value);
    return { source: this.#compilation.slot(path, value, { role: ONLY_AT_START }).address };
  }

  #compute(options: CheckOptions, text: string): Computed {
    const formula = this.#compilation.defineQuantity(options, text);
    return { formula, ir: this.#compilation.functionAt(formula) };
  }

  #bound(owner: Kind, path: Path, value: number | string | undefined, computed: Computed[]): Bound | undefined {
    const compilation = this.#compilation;
    if (typeof value !== "string") {
      return value !== undefined || compilation.isDrawn(path) ? compilation.slot(path, value ?? 0).address : undefined;
    }
    const bound = this.#compute(
      { path, owner, noDraws: "a bound cannot be random; draw it into a var instead" },
      value,
    );
    computed.push(bound);
    return bound.formula;
  }

  #clamp(cell: Cell, path: Path): number {
    return this.#compilation.define({ path, owner: cell.kind }, ({ self }) =>
      make("bounded", "number", [self, read(cell, self)], { cell }),
    );
  }
}
