// The numbers that a search may move: the `[tune]` ranges of all its scenarios, made one.
import { clamp } from "../../common/numbers.ts";
import { labelOf } from "../../engine/each-variant.ts";
import { type Loaded, reload } from "../../engine/load.ts";
import { statedValue } from "../../engine/variants.ts";
import { isCountOfEntity } from "../../rules/uncertain.ts";
import { dotted, type Path, prefixes, sortedEntries, valueAt } from "../../scenario/data.ts";
import { type Layer, settingLayer } from "../../scenario/layer.ts";
import { locate } from "../../scenario/locate.ts";
import { canonicalPath } from "../../scenario/merge.ts";
import { allOrProblems, InputError } from "../../scenario/problem.ts";
import { rangeAt } from "../../scenario/shape.ts";
import { endsOnGrid, type Grid, gridOf, onGrid, stepOf, WHOLE_NUMBERS } from "../../scenario/steps.ts";
import { exponentOf } from "../../stats/histogram.ts";
import { localPath, pathOfRange, reaches } from "./variants.ts";

export interface Knob {
  /** As `[tune]` spells it, under `variants.ID` if it is a variant's own. */
  path: string;
  low: number;
  high: number;
  /** True if it moves in steps: those of `grid`, or else of 1. */
  whole: boolean;
  grid?: Grid;
  /** True if every scenario states a whole number for it, even one that it then draws over. */
  startsWhole: boolean;
  /** A change is measured as a share of this. */
  width: number;
  /** Each scenario's own value. Null where it is drawn for each run, or left out. */
  from: (number | null)[];
  /** The scenarios, by place, that it does not move. They have the `from` of one that it does. */
  beyond?: ReadonlySet<number>;
  /** True if it has no slot, so that each value needs a compilation. */
  isCompiled?: boolean;
  /** The value in the range that is nearest to the scenarios' own. */
  origin: number;
  /** True if no value in the range is the same as leaving it alone. */
  isOptional: boolean;
}

/** A value for each knob. Null leaves an optional one alone. */
export type Point = readonly (number | null)[];

/** What any change costs besides its size, so that fewer are preferred. */
const COST_OF_TOUCHING = 0.002;

export const untouched = (knob: Knob): number | null => (knob.isOptional ? null : knob.origin);

/** The step of a knob that is `whole`. */
export const stepOfKnob = ({ grid }: Knob): number => (grid ? stepOf(grid) : 1);

/** The step that this value rounds to. */
export function onStep(knob: Knob, value: number, round = Math.round): number {
  return onGrid(knob.grid ?? WHOLE_NUMBERS, value, round);
}

/** The sum of the changes, each as a share of its range. */
export function sizeOfChange(knobs: readonly Knob[], point: Point): number {
  return knobs.reduce((sum, knob, index) => {
    const value = point[index];
    if (value === null || value === untouched(knob)) return sum;
    const distance = knob.from.reduce((total: number, own) => total + Math.abs(value - (own ?? knob.origin)), 0);
    return sum + COST_OF_TOUCHING + distance / knob.from.length / knob.width;
  }, 0);
}

/** A legal value near this one, with no more digits than it takes to come within `share` of the range. */
export function snap({ low, high, whole, grid, width, origin }: Knob, value: number, share: number): number {
  if (grid) return clamp(onGrid(grid, value), low, high);
  const finest = Math.max(share * width, Math.abs(value) * 1e-14, whole ? 1 : 1e-300);
  const exponent = exponentOf(finest);
  const resolution = Number(`1e${exponent}`);
  if (Math.abs(value - origin) < resolution / 2) return origin;
  return clamp(Number(`${Math.round(value / resolution)}e${exponent}`), low, high);
}

/** The point that lies `share` of the way from one to the other. */
export function between(knobs: readonly Knob[], from: Point, to: Point, share: number): Point {
  return from.map((value, index) => {
    const knob = knobs[index];
    const step = value === null ? 0 : share * ((to[index] ?? knob.origin) - value);
    return value === null || step === 0 ? value : snap(knob, value + step, Math.abs(step) / knob.width / 4);
  });
}

/** The same knob, held to the whole numbers of its range. */
export function asWhole(knob: Knob): Knob {
  const [low, high] = [Math.ceil(knob.low), Math.floor(knob.high)];
  return { ...knob, whole: true, low, high, origin: clamp(Math.round(knob.origin), low, high) };
}

export const settingOf = (path: string, value: number): Layer => settingLayer(path, value, `tuning ${path}`);

/** The outermost list that this number is an item of. */
export function listAround({ document }: Loaded, path: string): Path | undefined {
  return prefixes(path.split(".")).findLast((prefix) => Array.isArray(valueAt(document, prefix)));
}

/** Throws an InputError if there is nothing to aim for, or nothing to move. */
export async function knobsOf(
  scenarios: readonly Loaded[],
  hasObjective = false,
): Promise<{ knobs: Knob[]; warnings: string[] }> {
  const paths = new Map<string, string>();
  for (const loaded of scenarios)
    for (const path of Object.keys(loaded.document.tune).flatMap((key) => pathOfRange(loaded, key, scenarios) ?? []))
      paths.set(canonicalPath(path), path);
  const found = await allOrProblems(
    sortedEntries(Object.fromEntries(paths)).map(([, path]) => knobOf(scenarios, path, hasObjective)),
  );
  const knobs = found.filter((knob) => typeof knob === "object");
  const warnings = found.filter((knob) => typeof knob === "string");

  const hasGates = scenarios.some(({ compiled }) => compiled.gates.length > 0);
  const lacks = [
    ...(hasGates || hasObjective
      ? []
      : [
          'there are no gates to meet; add one, such as [gates.short] value = "mean(ticks)", max = 100, or give a formula to maximize or minimize',
        ]),
    ...(knobs.length > 0 ? [] : [`there is nothing to tune; ${warnings[0] ?? exampleRange(scenarios[0])}`]),
  ];
  const file = [...new Set(scenarios.map(({ source }) => source))].join(", ");
  if (lacks.length > 0) throw new InputError(lacks.map((message) => ({ file, message })));
  return { knobs, warnings };
}

function exampleRange({ compiled }: Loaded): string {
  const paths = [...compiled.slots.keys()];
  const path = paths.find((known) => known.startsWith("params.")) ?? paths[0] ?? "params.price";
  return `add a [tune] table that gives a range for each number that may move, such as "${path}" = [low, high]`;
}

/** Text says why a number stays as it is. */
async function knobOf(all: readonly Loaded[], path: string, mayPin: boolean): Promise<Knob | string> {
  const moved = all.filter((loaded) => reaches(path, loaded));
  const knob = await knobWithin(moved, localPath(path), mayPin);
  if (typeof knob === "string") return knob;
  const from = all.map((loaded) => knob.from[Math.max(0, moved.indexOf(loaded))]);
  return { ...knob, path, from, beyond: new Set([...all.keys()].filter((at) => !moved.includes(all[at]))) };
}

async function knobWithin(scenarios: readonly Loaded[], path: string, mayPin: boolean): Promise<Knob | string> {
  const canonical = canonicalPath(path);
  const ranges = scenarios.flatMap((loaded) =>
    Object.entries(loaded.document.tune)
      .filter(([key]) => canonicalPath(key) === canonical)
      .map(([key, [low, high]]) => ({ loaded, key, low, high })),
  );
  const refuse = async ({ loaded, key }: (typeof ranges)[number], message: string): Promise<never> => {
    throw new InputError(await locate([{ path: ["tune", key], message }], loaded.layers));
  };
  const single = ranges.find(({ low, high }) => low === high);
  if (single && mayPin) return `${path} is left alone, because its range has only one value`;
  if (single) await refuse(single, `this range is empty: both ends are ${single.low}; widen it, or take it out`);

  const floor = ranges.reduce((a, b) => (b.low > a.low ? b : a));
  const ceiling = ranges.reduce((a, b) => (b.high < a.high ? b : a));
  const other = `[${ceiling.low}, ${ceiling.high}] in ${labelOf(ceiling.loaded)}`;
  if (floor.low > ceiling.high) await refuse(floor, `the shared range is empty: this one lies wholly above ${other}`);
  if (floor.low === ceiling.high) return `${path} is left alone, because its ranges share only the value ${floor.low}`;

  const { compiled, model, document } = floor.loaded;
  const legal = compiled.slots.get(canonical)?.range ?? rangeAt(model.schema, path.split("."));
  const steps = legal && gridOf(legal);
  const [whole, grid] = [steps !== undefined, legal?.whole && (legal.step ?? 1) === 1 ? undefined : steps];
  const [low, high] = steps ? endsOnGrid(steps, floor.low, ceiling.high) : [floor.low, ceiling.high];
  const takes = grid ? `steps of ${stepOf(grid)}` : "whole numbers";
  if (low > high) await refuse(floor, `this range is empty: ${path} takes ${takes}, and none lies in it`);
  if (!Number.isFinite(high - low)) await refuse(floor, "this range is too wide to search");
  if (valueAt(document, [...path.split(".").slice(0, 2), "enabled"]) === false)
    return `${path} is left alone, because what it belongs to is not enabled`;

  const list = listAround(floor.loaded, path);
  if (list && new Set(scenarios.map((one) => JSON.stringify(valueAt(one.document, list)))).size > 1)
    await refuse(floor, `an overlay replaces the whole of ${dotted(list)}, which these scenarios do not share`);

  const from = scenarios.map((loaded) => ownValue(loaded, canonical));
  const known = from.filter((value) => value !== null).sort((a, b) => a - b);
  const usual = known[known.length >> 1] ?? (steps ? onGrid(steps, (low + high) / 2) : (low + high) / 2);
  const origin = clamp(usual, low, high);
  // One overlay serves them all, so each scenario must have a place for the number.
  const lacking = scenarios.filter((loaded) => !ranges.some((range) => range.loaded === loaded));
  await allOrProblems(
    lacking.map((loaded) =>
      reload(loaded, [settingLayer(`tune.${path}`, [origin, origin], `[tune] of ${floor.loaded.source}`)]),
    ),
  );
  const startsWhole = scenarios.every(({ compiled }) => {
    const slot = compiled.slots.get(canonical);
    return slot !== undefined && Number.isInteger(statedValue(compiled, slot));
  });
  const isOptional = from.some((own) => own !== origin);
  const isCompiled = isCountOfEntity(document, path);
  return { path, low, high, whole, grid, startsWhole, width: high - low || 1, from, origin, isOptional, isCompiled };
}

function ownValue({ compiled, document }: Loaded, canonical: string): number | null {
  if (isCountOfEntity(document, canonical))
    return (valueAt(document, canonical.split(".")) as number | undefined) ?? null;
  const slot = compiled.slots.get(canonical);
  if (!slot || compiled.columns.inputs.some((drawn) => canonicalPath(drawn) === canonical)) return null;
  return statedValue(compiled, slot);
}
