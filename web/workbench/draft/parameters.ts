// The numbers of a scenario, and how a slider moves each.
import { groupBy } from "../../../src/page/helpers.ts";
import type { Loaded } from "../../../src/page/scenario.ts";
import {
  canonicalPath,
  dotted,
  endsOnGrid,
  fieldAt,
  gridOf,
  numbersIn,
  originOf,
  type Path,
  pathInText,
  type Range,
  rangeAt,
  shortPath,
  statedValue,
  type Table,
  valueAt,
  withValue,
} from "../../../src/page/scenario.ts";
import { type Draft, layersWithSheetsOf, withText } from "./draft.ts";

export interface Parameter {
  /** Its dotted path. */
  name: string;
  path: Path;
  /** For an uncertain input, what is added to its draw. */
  value: number;
  /** The formula of an uncertain input, without that shift. */
  draw?: string;
  legal: Range;
  /** With `of`: the names that its numbers stand for. */
  names?: readonly string[];
  tuned?: readonly [number, number];
  help?: string;
}

const NOT_PARAMETERS = /^(format|run\.(runs|seed)|tune|uncertain|variants)(\.|$)/;
/** The user's own params and vars, whose slots know their types. */
const DECLARED = /(^|\.)(params|vars)\./;
const TYPE_OF_PARAM = /^(kinds\.[^.]+\.)?params\.[^.]+\.(min|max|step)$/;
const TYPED_VALUE = /(?<=params\.[^.]+)\.value$/;
const SHIFT = /^(.*\)) ([+-]) (\d+(?:\.\d+)?(?:e[-+]?\d+)?)$/s;
/** Operators that bind more loosely than a shift would. */
const LOOSE = /[<>=]|\b(and|or|not)\b/;
const ANY: Range = { low: -Infinity, high: Infinity, whole: false };

function statedIn(data: Table): [Path, number][] {
  return numbersIn(data).filter(([path]) => !NOT_PARAMETERS.test(dotted(path)));
}

/** Every number, by its canonical path. A drawn one is moved through its formula, because the draw overrides it. */
export function parametersOf({ document, compiled, model: { schema } }: Loaded): Map<string, Parameter> {
  const tuned = new Map(Object.entries(document.tune).map(([name, range]) => [canonicalPath(name), range]));
  const parameters = new Map<string, Parameter>();
  for (const [path, value] of statedIn(document)) {
    const legal = rangeAt(schema, path);
    const [name, key] = [dotted(path), canonicalPath(dotted(path))];
    const help = fieldAt(schema, path)?.description;
    if (legal && !TYPE_OF_PARAM.test(name))
      parameters.set(key, { name, path, value, legal, tuned: tuned.get(key), help });
  }
  for (const [key, slot] of compiled.slots) {
    if (!DECLARED.test(key)) continue;
    const { range: legal, cell } = slot;
    const path = [key, `${key}.value`, shortPath(key)]
      .map((one) => one.split("."))
      .find((one) => typeof (valueAt(document, one) ?? {}) !== "object");
    if (!path) continue;
    const stated = { name: dotted(path).replace(TYPED_VALUE, ""), path, value: statedValue(compiled, slot) };
    // A var that starts as none has no place on a track.
    if (cell.of && stated.value < 0) continue;
    const help = path.at(-1) === "value" || cell.of ? undefined : parameters.get(key)?.help;
    parameters.set(key, { ...stated, legal, names: cell.of?.names, tuned: tuned.get(key), help });
  }
  for (const [name, formula] of Object.entries(document.uncertain)) {
    const stated = parameters.get(canonicalPath(name));
    const legal = { ...ANY, whole: stated?.legal.whole ?? false, step: stated?.legal.step };
    const shift = { name, path: ["uncertain", name], legal, help: stated?.help, ...splitShift(`${formula}`) };
    parameters.set(canonicalPath(name), shift);
  }
  return parameters;
}

/** The parameters of a scenario with the same slots, at this one's values. Those that have not moved stay as they are. */
export function withValuesOf({ compiled }: Loaded, parameters: ReadonlyMap<string, Parameter>): Map<string, Parameter> {
  const now = new Map(parameters);
  for (const [key, parameter] of parameters) {
    const slot = parameter.draw === undefined ? compiled.slots.get(key) : undefined;
    const value = slot ? statedValue(compiled, slot) : parameter.value;
    if (value !== parameter.value) now.set(key, { ...parameter, value });
  }
  return now;
}

function splitShift(formula: string): { draw: string; value: number } {
  const [, draw, sign, size] = SHIFT.exec(formula) ?? [];
  return draw && isShiftable(draw) ? { draw, value: Number(sign + size) } : { draw: formula, value: 0 };
}

function isShiftable(formula: string): boolean {
  let outer = formula;
  while (/\([^()]*\)/.test(outer)) outer = outer.replace(/\([^()]*\)/g, "");
  return formula.endsWith(")") && !LOOSE.test(outer);
}

function shifted(draw: string, shift: number): string {
  if (shift === 0) return draw;
  return `${isShiftable(draw) ? draw : `(${draw})`} ${shift < 0 ? "-" : "+"} ${Math.abs(shift)}`;
}

const FEWEST_FEATURED = 6;
const MAX_FEATURED = 16;

/** It sizes or judges the batch, settles a tie, or is one item of a list, and so is seldom the number wanted. */
export function isMinor(key: string): boolean {
  return /^(run|gates)\.|\.(order|priority)$|\.\d+(\.|$)/.test(key);
}

/** False for a param that no formula reads, and for a kind's default that each of its entities overrides. */
function isUsed(key: string, { document, compiled }: Loaded, read: ReadonlySet<string>): boolean {
  const [, param] = /(?:^|\.)params\.([^.]+)$/.exec(key) ?? [];
  const [, kind, table, name] = /^kinds\.([^.]+)\.(params|vars)\.([^.]+)(?:\.start)?$/.exec(key) ?? [];
  const inherits = (entity: unknown): boolean =>
    valueAt(entity, ["kind"]) === kind && valueAt(entity, [table, name]) === undefined;
  if (kind && !Object.values(valueAt(document, ["entities"]) ?? {}).some(inherits)) return false;
  return compiled.slots.has(key) && (!param || read.has(param));
}

/**
 * What the author marked as tunable, uncertain or a param. Then other numbers that the scenario's own texts set and its
 * runs use: one of each name before a second, and a 1, which is often a switch, last. A 0 there is seldom in play.
 */
export function featuredIn(loaded: Loaded, parameters: ReadonlyMap<string, Parameter>): string[] {
  const { document, layers, compiled } = loaded;
  const read = new Set([...compiled.uses.firstReads.keys()].map(({ name }) => name));
  const known = (keys: string[]): string[] =>
    [...new Set(keys.map(canonicalPath))].filter((key) => parameters.has(key));
  const used = (keys: string[]): string[] => known(keys).filter((key) => isUsed(key, loaded, read));
  const params = used(Object.keys(document.params).map((name) => `params.${name}`));
  const marked = known([...Object.keys(document.tune), ...Object.keys(document.uncertain), ...params]);
  if (marked.length >= FEWEST_FEATURED) return marked.slice(0, MAX_FEATURED);

  const stated = used(layers.toReversed().flatMap(({ data }) => statedIn(data).map(([path]) => dotted(path))));
  const others = stated.filter((key) => !isMinor(key) && !marked.includes(key));
  const set = others.filter((key) => parameters.get(key)?.value);
  const amounts = set.filter((key) => parameters.get(key)?.value !== 1);
  const firsts = [
    ...groupBy(amounts, (key) =>
      key
        .replace(/\.start$/, "")
        .split(".")
        .at(-1),
    ).values(),
  ].map(([key]) => key);
  const featured = known([...marked, ...firsts, ...amounts, ...set]);
  return (featured.length > 0 ? featured : others).slice(0, FEWEST_FEATURED);
}

export interface Track {
  low: number;
  high: number;
  step: number;
}

/** The tuning range, a param's own bounds, or else from nothing to twice the value, in about a hundred round steps. */
export function trackOf({ value, draw, legal, tuned, name }: Parameter): Track {
  const literals = draw?.match(/(?<![\w.])\d+(\.\d+)?/g)?.map(Number);
  const size = (literals ? Math.max(0, ...literals) / 2 : Math.abs(value)) || (legal.high <= 1 || draw ? 1 : 10);
  const own = (bound: number, otherwise: number): number =>
    DECLARED.test(name) && Number.isFinite(bound) ? bound : otherwise;
  const [from, to] = tuned ?? (draw ? [-size, size] : [own(legal.low, value - size), own(legal.high, value + size)]);
  const floor = value === 0 && !draw && !tuned ? own(legal.low, 0) : legal.low;
  const [low, high] = [Math.max(floor, Math.min(from, value)), Math.min(legal.high, Math.max(to, value))];
  const grid = legal.step && gridOf(legal);
  if (grid) {
    // A range narrower than a step would leave the thumb nowhere to go.
    const step = legal.step as number;
    const [first, last] = endsOnGrid(grid, low, Math.min(legal.high, Math.max(high, low + step)));
    return { low: first, high: last, step };
  }

  // A param with no step that is written as a whole number usually counts something.
  const counts = !tuned && !draw && /(params|vars)\./.test(name) && Number.isInteger(value) && Math.abs(value) > 1;
  const fine = Number(`1e${Math.floor(Math.log10((high - low || 1) / 30))}`);
  const step = legal.whole || counts ? Math.max(1, fine) : fine;
  const onStep = (bound: number, round: (steps: number) => number): number =>
    Number((round(Number((bound / step).toPrecision(12))) * step).toPrecision(12));
  return {
    low: Math.max(legal.low, onStep(low, Math.floor)),
    high: Math.min(legal.high, onStep(high, Math.ceil)),
    step,
  };
}

/** Changes the number in the text that has the last word on it. One that was left to its default joins the main text. */
export async function withParameter(draft: Draft, { path, draw, names }: Parameter, value: number): Promise<Draft> {
  const layers = await layersWithSheetsOf(draft);
  const main = layers.findLast(({ name }) => name === draft.main) ?? layers[0];
  const { layer, path: spelt } = originOf(path, layers) ?? { layer: main, path };
  const written = draw === undefined ? (names ? (names[value] ?? "none") : value) : shifted(draw, value);
  if (valueAt(layer.data, spelt) === written) return draft;
  const sheet = layer.cells?.withValue(spelt, written);
  if (sheet !== undefined) return withText(draft, layer.name, sheet);
  const { name, text = "" } = layer.cells ? main : layer;
  return withText(draft, name, await withValue(name, text, pathInText({ layer, path: spelt }), written));
}
