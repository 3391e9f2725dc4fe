// What a param or a var may hold: `min`, `max`, `step` and `of`.
import { unlisted } from "../compiler/check/lists.ts";
import { isListed, listOfKind, NONE, placeIn } from "../compiler/ir/lists.ts";
import type { NameList } from "../compiler/ir/symbols.ts";
import { dotted, isTable, type Path } from "../scenario/data.ts";
import { textForNumber } from "../scenario/explain.ts";
import { quoted } from "../scenario/problem.ts";
import type { Range } from "../scenario/shape.ts";
import { endsOnGrid, gridOf, nearestLegal } from "../scenario/steps.ts";
import { unknown } from "../scenario/suggest.ts";
import { numberIn } from "../scenario/typed.ts";
import type { Compilation } from "./compilation.ts";
import type { Rules, VarTable } from "./schema.ts";

export interface ValueType {
  /** Where it is declared. */
  path: Path;
  /** What the scenario, a draw or a study may give it. */
  range: Range;
  of?: NameList;
  /** Its declaration has been refused, so its values go unchecked. */
  isBroken?: boolean;
}

export const ANY_NUMBER: Range = { low: -Infinity, high: Infinity, whole: false };

type Refuse = (key: Path, message: string) => void;

function listed({ symbols }: Compilation, names: readonly string[], refuse: Refuse): NameList {
  const seen = new Set<string>();
  for (const [place, name] of names.entries()) {
    if (seen.has(name)) refuse([place], `${quoted(name)} is listed twice`);
    else if (name.trim() === "" || !Number.isNaN(numberIn(name)))
      refuse([place], `${quoted(name)} cannot be a name; for numbers, give min, max and step`);
    seen.add(name);
  }
  if (names.length === 0) refuse([], 'list at least one name, such as ["party", "foe"]');
  // Lists that are written alike are one type.
  const key = JSON.stringify(names);
  if (!symbols.lists.has(key)) symbols.lists.set(key, { names });
  return symbols.lists.get(key) as NameList;
}

function entitiesOf({ symbols: { kinds } }: Compilation, id: string, refuse: Refuse): NameList {
  const kind = kinds.get(id);
  if (kind) return listOfKind(kind);
  const words = id.split(/[\s,;|]+/).filter(Boolean);
  const asList = `a list of names goes in brackets, as in [${words.map(quoted).join(", ")}]`;
  refuse([], words.length > 1 || kinds.size === 0 ? `this is no kind; ${asList}` : unknown("kind", id, kinds.keys()));
  return { names: [] };
}

/** The type of a value with `of`, which leaves no room for bounds. */
function namedType(compilation: Compilation, path: Path, table: Pick<VarTable, "of">): ValueType {
  const type: ValueType = { path, range: ANY_NUMBER };
  for (const key of ["min", "max", "step"].filter((bound) => bound in table)) {
    const message = `of already says which values are allowed; take out ${key}`;
    compilation.report({ path: [...path, key], atKey: true, message });
  }
  const refuse: Refuse = (key, message) => {
    type.isBroken = true;
    compilation.report({ path: [...path, "of", ...key], message });
  };
  const { of = [] } = table;
  type.of = typeof of === "string" ? entitiesOf(compilation, of, refuse) : listed(compilation, of, refuse);
  type.range = { low: 0, high: type.of.names.length - 1, whole: true };
  return type;
}

export function typeOfVar(compilation: Compilation, path: Path, table: VarTable): ValueType {
  return table.of === undefined ? { path, range: ANY_NUMBER } : namedType(compilation, path, table);
}

export function typeOfParam(compilation: Compilation, path: Path, declared: Rules["params"][string]): ValueType {
  if (!isTable(declared)) return { path, range: ANY_NUMBER };
  if (declared.of !== undefined) return namedType(compilation, path, declared);
  const { min: low = -Infinity, max: high = Infinity, step } = declared;
  const whole = Number.isInteger(step) && (Number.isInteger(low) || low === -Infinity);
  const message = `min (${low}) must not be above max (${high})`;
  if (low > high) compilation.report({ path: [...path, "min"], related: [[...path, "max"]], message });
  if (step !== undefined && step <= 0)
    compilation.report({ path: [...path, "step"], message: "a step must be above 0" });
  const isBroken = low > high || (step ?? 1) <= 0;
  return { path, range: isBroken ? ANY_NUMBER : { low, high, whole, step }, isBroken };
}

/** What a statement's write is held to. It may fall between steps. */
export function writableRange({ range, of }: ValueType): Range {
  if (!of) return { low: range.low, high: range.high, whole: false };
  // A newcomer's index lies past the declared names.
  return { ...range, low: NONE, high: of.kind?.roster ? of.kind.entities.length - 1 : range.high };
}

/** The number that a stated value stands for. One that its type rules out is reported at `path`. */
export function statedNumber(compilation: Compilation, type: ValueType, path: Path, value: number | string): number {
  const { range, of, isBroken } = type;
  const refuse = (message: string, key?: string): number => {
    if (!isBroken) compilation.report({ path, message, related: key ? [[...type.path, key]] : [] });
    return 0;
  };
  if (of && typeof value === "string") return placeIn(of, value) ?? refuse(unlisted(of, value));
  if (typeof value === "string") return refuse(textForNumber(value, path, dotted(type.path)));
  if (of) {
    const example = of.names.length > 0 ? `, such as ${quoted(of.names[0])}` : "";
    return isListed(of, value) ? value : refuse(`no name has the place ${value}; write the name itself${example}`);
  }
  if (value < range.low) return refuse(`${value} is below the min of ${range.low}`, "min");
  if (value > range.high) return refuse(`${value} is above the max of ${range.high}`, "max");
  const grid = gridOf(range);
  if (!grid) return value;
  const [above, below] = endsOnGrid(grid, value, value);
  if (above === below) return value;
  const near = [...new Set([below, nearestLegal(range, above)])].join(" or ");
  const steps = `steps of ${range.step}${Number.isFinite(range.low) ? ` from ${range.low}` : ""}`;
  return refuse(`${value} falls between ${steps}; write ${near}`, "step");
}
