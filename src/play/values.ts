// Reads and writes a run's values by the names that formulas use.
import { countedNamed, kindNamed, type Reference, resolve, resolveIn, symbolNamed } from "../compiler/check/names.ts";
import { constant } from "../compiler/ir/build.ts";
import { pilesByName, rowOf } from "../compiler/ir/piles.ts";
import { declaredIndexOf, idAt, serialAt } from "../compiler/ir/rosters.ts";
import { addressOf, type Place, Stage, type Symbols } from "../compiler/ir/symbols.ts";
import { type Expression, parseFormula } from "../compiler/syntax/expression.ts";
import { FormulaError } from "../compiler/syntax/lexer.ts";
import type { Instance } from "../engine/instance.ts";
import { Occurrence, Parameter } from "../generated/layout.ts";
import type { Compiled } from "../rules/compile.ts";
import { InputError, quoted } from "../scenario/problem.ts";
import type { Range } from "../scenario/shape.ts";

export type Reader = (view: DataView) => number;

const EXPECTED = "expected a name or a path, or times(ID), active(ID) or count(ID)";

export class Values {
  readonly #compiled: Compiled;
  readonly #readers = { [Stage.Playing]: new Map<string, Reader>(), [Stage.Ended]: new Map<string, Reader>() };
  readonly #places = new Map<string, Place>();

  constructor(compiled: Compiled) {
    this.#compiled = compiled;
  }

  reader(name: string, hasEnded = false): Reader {
    const stage = hasEnded ? Stage.Ended : Stage.Playing;
    const reader = this.#readers[stage].get(name) ?? this.#resolve(name, stage, this.#readerOf);
    this.#readers[stage].set(name, reader);
    return reader;
  }

  place(name: string): Place {
    const place = this.#places.get(name) ?? this.#resolve(name, Stage.Playing, placeNamed);
    this.#places.set(name, place);
    return place;
  }

  /** Sets a parameter's base, as a statement would. */
  setParameter(instance: Instance, name: string, value: number): void {
    const { cell, index } = this.place(name);
    if (cell.role.type !== "parameter")
      throw new InputError({ key: name, message: "only a parameter can be set here" });
    checkRange(name, value, cell.role.range);
    const record = this.#compiled.manifest.parameters.get(cell)?.item(index, Parameter.size);
    if (record) instance.core.setBase(record.value, value);
    else instance.view.setFloat64(addressOf(cell, index).value, value, true);
    const { sortedFlag, review } = this.#compiled.slots.get(cell.name) ?? {};
    if (sortedFlag) instance.view.setUint8(sortedFlag.value, 0);
    if (review) instance.view.setInt32(review.value, 0, true);
    instance.setRunField("isStale", true);
    instance.setRunField("rollsDue", 0);
    instance.setRunField("decksDue", 0);
  }

  #resolve<T>(name: string, stage: Stage, make: (symbols: Symbols, stage: Stage, node: Expression) => T): T {
    if (typeof name !== "string") throw new InputError({ message: EXPECTED });
    try {
      return make(this.#compiled.symbols, stage, parseFormula(name));
    } catch (error) {
      throw error instanceof FormulaError ? new InputError({ message: error.message }) : error;
    }
  }

  #readerOf(symbols: Symbols, stage: Stage, node: Expression): Reader {
    const { incidents, entities, tablesOfEntities } = symbols;
    if (node.type === "call" && node.name === "times" && node.args.length === 1) {
      const counted = countedNamed(symbols, node.args[0]);
      return (view) => (counted ? view.getFloat64(counted.tally.value, true) : 0);
    }
    if (node.type === "call" && node.name === "active" && node.args.length === 1) {
      const incident = symbolNamed(incidents, "incident", node.args[0]);
      const flags = incident?.kind.entities.map(
        (_, entity) => incident.occurrences.item(entity, Occurrence.size).value + Occurrence.fields.active.offset,
      );
      return (view) => Number(flags?.some((flag) => view.getUint8(flag)) ?? 0);
    }
    if (node.type === "call" && node.name === "count" && node.args.length === 1 && node.args[0].type === "name") {
      const kind = symbols.kinds.get(node.args[0].name);
      if (kind) return (view) => kind.entities.filter((_, index) => serialAt(kind, index, view) > 0).length;
      const piles = pilesByName(symbols);
      const { pile, owner } = symbolNamed(piles, "pile", node.args[0]);
      return (view) => view.getInt32(rowOf(pile, owner).value, true);
    }
    if (node.type === "name" && node.name.endsWith(".index")) {
      const path = node.name.slice(0, -".index".length);
      const entity = tablesOfEntities.get(path) ?? entities.get(path.replace(/^entities\./, ""));
      if (entity) return (view) => (serialAt(entity.kind, entity.index, view) === entity.index + 1 ? entity.index : -1);
    }
    const ofNewcomer = node.type === "name" && newcomerReader(symbols, node.name);
    if (ofNewcomer) return ofNewcomer;

    const { cell, index } = placeNamed(symbols, stage, node);
    const { role } = cell;
    const address = addressOf(cell, index).value;
    if (role.type === "flag") return (view) => Number(view.getInt32(address, true) === role.equals);
    if (!cell.kind.roster) return (view) => view.getFloat64(address, true);
    const isThere = (serial: number): boolean => (node.type === "member" ? serial > 0 : serial === index + 1);
    return (view) => (isThere(serialAt(cell.kind, index, view)) ? view.getFloat64(address, true) : Number.NaN);
  }
}

/** For `entities.creep_7.hp`, which is NaN while there is no such entity. */
function newcomerReader({ kinds, entities }: Symbols, name: string): Reader | undefined {
  const [, id, kindId, value] = /^entities\.((.+)_\d+)\.([^.]+)$/.exec(name) ?? [];
  const kind = entities.has(id) ? undefined : kinds.get(kindId);
  const cell = kind?.roster && kind.cells.get(value);
  if (!kind || !cell) return undefined;
  return (view) => {
    const index = kind.entities.findIndex((_, at) => serialAt(kind, at, view) > 0 && idAt(kind, at, view) === id);
    return index < 0 ? Number.NaN : view.getFloat64(addressOf(cell, index).value, true);
  };
}

export function checkRange(key: string, value: number, range: Range): void {
  const { low, high, whole } = range;
  if (!(Number.isFinite(value) && value >= low && value <= high) || (whole && !Number.isInteger(value)))
    throw new InputError({ key, message: `expected ${describeRange(range)}, not ${value}` });
}

function placeNamed(symbols: Symbols, stage: Stage, node: Expression): Place {
  const scope = { symbols, stage, entered: [constant(0, symbols.world)], lets: new Map() };
  const asPlace = ({ cell, entity }: Reference): Place => ({ cell, index: declaredIndexOf(entity) as number });
  if (node.type === "name") return asPlace(resolve(scope, node));
  if (node.type !== "member" || node.index.type !== "number") throw new FormulaError(EXPECTED, node.at);
  const [kind, index] = [kindNamed(scope, node.kind), node.index.value];
  if (kind.entities[index] === undefined) throw new FormulaError(`no ${quoted(kind.id)} has index ${index}`, node.at);
  return asPlace(resolveIn(scope, [constant(index, kind)], node.field));
}

export function describeRange({ low = -Infinity, high = Infinity, whole }: Partial<Range>): string {
  const noun = whole ? "a whole number" : "a finite number";
  if (low > -Infinity) return high < Infinity ? `${noun} from ${low} to ${high}` : `${noun} of at least ${low}`;
  return high < Infinity ? `${noun} of at most ${high}` : noun;
}
