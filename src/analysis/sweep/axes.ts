// The numbers that a sweep moves, checked before any run is played.

import { clamp } from "../../common/numbers.ts";
import { createYielder } from "../../engine/interruption.ts";
import { type Loaded, reload } from "../../engine/load.ts";
import type { Numbers } from "../../engine/variants.ts";
import type { Vary } from "../../request/fields.ts";
import type { Slot } from "../../rules/compilation.ts";
import { dotted, isTable, valueAt } from "../../scenario/data.ts";
import { settingLayer } from "../../scenario/layer.ts";
import { grouped } from "../../scenario/limits.ts";
import { canonicalPath } from "../../scenario/merge.ts";
import { allOrProblems, InputError, problemsOf } from "../../scenario/problem.ts";
import { keysAt, type Range } from "../../scenario/shape.ts";
import { endsOnGrid, gridOf as gridOfRange, onGrid } from "../../scenario/steps.ts";

export interface Axis {
  path: string;
  /** Rising. A key with steps has them rounded, and so may have fewer than were asked for. */
  values: number[];
}

const MAX_POINTS = 10_000;

function refuse(path: string, message: string): never {
  throw new InputError({ field: "vary", key: path, message });
}

/** The scenario comes back with a slot for each path, and with no draw of it. */
export async function layAxes(loaded: Loaded, vary: readonly Vary[]): Promise<{ base: Loaded; axes: Axis[] }> {
  if (vary.length < 1 || vary.length > 2) refuse("", `a sweep moves one or two numbers, not ${vary.length}`);
  if (new Set(vary.map(({ path }) => canonicalPath(path))).size < vary.length)
    refuse(vary[1].path, "this number is varied twice");
  const points = vary.reduce((product, { steps }) => product * steps, 1);
  if (points > MAX_POINTS) refuse("", `${grouped(points)} points pass the limit of ${grouped(MAX_POINTS)}`);
  const yieldIfDue = createYielder();
  const axes = await allOrProblems(vary.map((one) => axisOf(loaded, one)));
  await yieldIfDue();

  // The rules between keys are all bounds, so a grid is legal if its corners are.
  let base = loaded;
  for (const corner of gridOf(
    axes.map(({ path, values }) => ({ path, values: [values[0], values[values.length - 1]] })),
  )) {
    const settings = Object.entries(corner).map(([path, value]) => settingLayer(path, value, `vary ${path}=${value}`));
    base = await reload(loaded, settings);
    await yieldIfDue();
  }
  return { base, axes };
}

/** Every point, with the last axis moving fastest. */
export function gridOf(axes: readonly Axis[]): Numbers[] {
  return axes.reduce<Numbers[]>(
    (points, { path, values }) => points.flatMap((point) => values.map((value) => ({ ...point, [path]: value }))),
    [{}],
  );
}

async function axisOf(loaded: Loaded, { path, low, high, steps }: Vary): Promise<Axis> {
  const range = await rangeOf(loaded, path);
  const grid = gridOfRange(range);
  if (low >= high)
    refuse(path, `the range from ${low} to ${high} is empty; give the lower end first, then a higher one`);
  if (steps < 2) refuse(path, `a range needs at least 2 steps, one for each end, not ${steps}`);

  const [from, to] = grid ? endsOnGrid(grid, low, high) : [low, high];
  const nature = range.step === undefined ? "is a whole number" : `moves in steps of ${range.step}`;
  if (from >= to) refuse(path, `this ${nature}, and the range from ${low} to ${high} holds fewer than two`);
  const size = Math.max(Math.abs(from), Math.abs(to));
  const values = Array.from({ length: steps }, (_, step) => {
    const share = step / (steps - 1);
    const value = from * (1 - share) + to * share;
    if (grid) return onGrid(grid, value);
    if (step === 0 || step === steps - 1) return value;
    // A tenth of the way is 0.3 and not 0.30000000000000004, and the middle of -0.1 to 0.1 is 0.
    return Math.abs(value) < size * 1e-14 ? 0 : clamp(+value.toPrecision(14), from, to);
  });
  return { path, values: [...new Set(values)] };
}

async function rangeOf(loaded: Loaded, path: string): Promise<Range> {
  const slot = await withTableOf(loaded, path)
    .then((scenario) => slotFor(scenario, path))
    .catch((error) => refuse("", problemsOf(error)[0].message));
  return slot?.range ?? refuse(path, "it belongs to something that `enabled = false` has dropped");
}

/** Setting a key of an optional table, such as `[attrition]`, adds the table, and every point of a sweep sets it. */
async function withTableOf(loaded: Loaded, path: string): Promise<Loaded> {
  const table = path.split(".").slice(0, -1);
  const [owner, name] = [table.slice(0, -1), table.at(-1) ?? ""];
  const keys = valueAt(loaded.document, owner);
  const isLeftOut = isTable(keys) && keys[name] === undefined && keysAt(loaded.model.schema, owner).includes(name);
  const isTableOfKeys = keysAt(loaded.model.schema, table).length > 0;
  return isLeftOut && isTableOfKeys ? reload(loaded, [settingLayer(dotted(table), {}, "vary")]) : loaded;
}

/** What may be drawn may be swept, so the compiler is asked about a path that has no slot yet. It rejects a bad one. */
export async function slotFor(loaded: Loaded, path: string): Promise<Slot | undefined> {
  const slotIn = ({ compiled }: Loaded) => compiled.slots.get(canonicalPath(path));
  return slotIn(loaded) ?? slotIn(await reload(loaded, [settingLayer(`uncertain.${path}`, "1", "vary")]));
}
