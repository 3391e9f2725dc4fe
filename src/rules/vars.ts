// Vars and params, for the world and for each kind.
import type { CheckOptions } from "../compiler/check/checker.ts";
import { valueOfList } from "../compiler/check/lists.ts";
import { read } from "../compiler/ir/build.ts";
import { placeIn } from "../compiler/ir/lists.ts";
import { make, type Node } from "../compiler/ir/nodes.ts";
import { type Bound, type Cell, type Kind, type NameList, type Role, Stage } from "../compiler/ir/symbols.ts";
import type { FirstValues } from "../compiler/passes/indexes.ts";
import { parseFormula } from "../compiler/syntax/expression.ts";
import { RESERVED } from "../compiler/syntax/statement.ts";
import { dotted, isTable, type Path, sortedEntries } from "../scenario/data.ts";
import { unknown } from "../scenario/suggest.ts";
import { type Compilation, ONLY_AT_START } from "./compilation.ts";
import { declareFormulas, type Formulas } from "./kind-formulas.ts";
import type { Rules, VarTable } from "./schema.ts";
import { type Computed, type FillValues, orderStarts, type Start } from "./starts.ts";
import { statedNumber, typeOfParam, typeOfVar, type ValueType, writableRange } from "./types.ts";

/** The `vars` and `params` of the world or of a kind. */
export interface Declarations extends Pick<Rules, "vars" | "params"> {
  path: Path;
  formulas?: Formulas;
}

/** Consecutive entities of a kind, with the values that they give in place of the kind's. */
export interface Population {
  path: Path;
  first: number;
  count: number;
  formulas?: Formulas;
  vars: Record<string, number | string>;
  params: Record<string, number | string>;
}

function asTable(value: Rules["vars"][string]): VarTable {
  return isTable(value) ? value : { start: value };
}

/** A value as the scenario states it, and the path of its slot. `key` is where it is written, if that lies deeper. */
interface Stated {
  path: Path;
  key?: Path;
  value: number | string;
  /** The entities that it is for, if it is not the kind's. */
  only?: CheckOptions["only"];
}

function statedParam(path: Path, declared: Rules["params"][string]): Stated {
  return isTable(declared) ? { path, key: [...path, "value"], value: declared.value } : { path, value: declared };
}

export class Vars {
  /** Those that belong in the metrics and in a replay's frames. */
  readonly recorded: Cell[] = [];
  readonly #compilation: Compilation;
  readonly #declared = new Set<Cell>();
  readonly #starts = new Map<Cell, Start[]>();
  /** As the kind gives them, whatever its entities do. */
  readonly #kindStarts = new Map<Cell, Start>();

  constructor(compilation: Compilation) {
    this.#compilation = compilation;
    compilation.manifest.plainVars = () => ({ functions: compilation.functions, starts: this.#plainStarts() });
  }

  declareWorld(): void {
    const { document, symbols } = this.#compilation;
    for (const [name, declared] of sortedEntries(document.params)) {
      const path = ["params", name];
      const type = typeOfParam(this.#compilation, path, declared);
      const role: Role = { type: "parameter", range: writableRange(type) };
      const { key = path, value } = statedParam(path, declared);
      const number = statedNumber(this.#compilation, type, key, value);
      this.#claim(this.#compilation.slot(path, number, { name, role, range: type.range, of: type.of }), path);
    }
    this.declareKind(symbols.world, { path: [], vars: document.vars, params: {} }, [
      { path: [], first: 0, count: 1, vars: {}, params: {} },
    ]);
    for (const name of Object.keys(document.vars))
      symbols.paths.set(`vars.${name}`, symbols.world.cells.get(name) as Cell);
  }

  declareKind(kind: Kind, { path, vars, params, formulas }: Declarations, populations: readonly Population[]): void {
    for (const population of populations) this.#checkOwnValues(kind, { vars, params }, population);
    for (const [name, declared] of sortedEntries(params)) {
      const type = typeOfParam(this.#compilation, [...path, "params", name], declared);
      const cell = this.#column(kind, name, { type: "parameter", range: writableRange(type) }, type);
      this.#starts.set(cell, this.#startsOf(cell, type, statedParam(type.path, declared), populations, "params"));
    }
    for (const [name, declared] of sortedEntries(vars)) {
      const varPath = [...path, "vars", name];
      const type = typeOfVar(this.#compilation, varPath, asTable(declared));
      const { start = type.of?.names.length === 0 ? -1 : 0, min, max, record } = asTable(declared);
      const role: Role = { type: "var" };
      const cell = this.#column(kind, name, role, type);
      const bounds: Computed[] = [];
      role.min = this.#bound(kind, [...varPath, "min"], min, bounds);
      role.max = this.#bound(kind, [...varPath, "max"], max, bounds);
      const clamp = role.min === undefined && role.max === undefined ? undefined : this.#clamp(cell, varPath);
      const starts = this.#startsOf(cell, type, { path: [...varPath, "start"], value: start }, populations, "vars");
      this.#starts.set(
        cell,
        starts.map((one) => ({ ...one, bounds, clamp })),
      );
      Object.assign(this.#kindStarts.get(cell) as Start, { bounds, clamp });
      if (record === false) cell.isUnrecorded = true;
      else this.recorded.push(cell);
    }
    declareFormulas(this.#compilation, kind, { path, formulas }, populations);
  }

  /** Call once the formulas are built. */
  startFills(): FillValues[] {
    return orderStarts(this.#starts, (finding) => this.#compilation.report(finding));
  }

  /** The same for a newcomer, once its kind's formulas are built. */
  newcomerFills(kind: Kind): FillValues[] {
    const own = [...this.#kindStarts].filter(([cell]) => cell.kind === kind);
    return orderStarts(new Map(own.map(([cell, start]) => [cell, [start]])), (found) =>
      this.#compilation.report(found),
    );
  }

  /** Those of the vars that have neither bounds nor a list. */
  #plainStarts(): FirstValues {
    const plain = [...this.#starts].filter(
      ([{ role, of }]) => role.type === "var" && !of && (role.min ?? role.max) === undefined,
    );
    const firstValue = ({ from }: Start): number | Node => ("ir" in from ? from.ir.body : from.stated);
    const ofNewcomers = (cell: Cell): Start[] => (cell.kind.roster ? [this.#kindStarts.get(cell) as Start] : []);
    return new Map(plain.map(([cell, starts]) => [cell, [...starts, ...ofNewcomers(cell)].map(firstValue)]));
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

  #column(kind: Kind, name: string, role: Role, { path, of }: ValueType): Cell {
    const { memory } = this.#compilation;
    const address = (role.type === "parameter" ? memory.unsettled() : memory.state).allocate(8 * kind.entities.length);
    const cell = { name, kind, address, role, of, from: Stage.Playing };
    this.#claim(cell, path);
    return cell;
  }

  #startsOf(
    cell: Cell,
    type: ValueType,
    stated: Stated,
    populations: readonly Population[],
    table: "vars" | "params",
  ): Start[] {
    const shared = this.#source(cell, type, stated);
    this.#kindStarts.set(cell, { cell, first: 0, count: 0, from: shared, bounds: [] });
    return populations.map(({ path: entityPath, first, count, [table]: own }) => {
      const ownPath = [...entityPath, table, cell.name];
      const start = { cell, first, count, bounds: [] };
      if (Object.hasOwn(own, cell.name))
        return {
          ...start,
          from: this.#source(cell, type, { path: ownPath, value: own[cell.name], only: { first, count } }),
        };
      if (!cell.kind.parent || !this.#compilation.isDrawn(ownPath)) return { ...start, from: shared };
      // The entity's own slot starts as a copy of the kind's.
      const kindSlot = this.#compilation.slots.get(dotted(stated.path));
      if (kindSlot) kindSlot.compilesAlike = () => false;
      return {
        ...start,
        from: this.#source(cell, type, { path: ownPath, value: "stated" in shared ? shared.stated : 0 }),
      };
    });
  }

  /** A var's text is a formula, unless it is a name from its list. */
  #source(cell: Cell, type: ValueType, stated: Stated): Start["from"] {
    const { path, key = path, value, only } = stated;
    const options = { path, owner: cell.kind, only };
    const { of } = type;
    if (typeof value === "string" && cell.role.type === "var" && !type.isBroken) {
      if (!of) return this.#compute(options, value);
      if (placeIn(of, value) === undefined) return this.#computeName(cell, of, options, value);
    }
    const number = statedNumber(this.#compilation, type, key, value);
    const { state, constants } = this.#compilation.memory;
    const address = (this.#compilation.isDrawn(path) ? state : constants).allocate(8);
    this.#compilation.slot(path, number, { address, role: ONLY_AT_START, range: type.range, of });
    return { source: address, stated: number };
  }

  #computeName(cell: Cell, of: NameList, options: CheckOptions, text: string): Computed {
    const formula = this.#compilation.define(options, (checker) =>
      checker.site(options.path, text, () =>
        make("bounded", "number", [checker.self, valueOfList(checker, parseFormula(text), of)], { cell }),
      ),
    );
    return { formula, ir: this.#compilation.functionAt(formula) };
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
