// The values that a sweep takes on each path, checked before any run is played.

import { clamp } from "../../common/numbers.ts";
import { nameIn } from "../../compiler/ir/lists.ts";
import { type Loaded, reload } from "../../engine/load.ts";
import type { AxisValue, Vary, VaryRange } from "../../request/vary.ts";
import type { Slot } from "../../rules/compilation.ts";
import { dotted, isTable, valueAt } from "../../scenario/data.ts";
import { settingLayer } from "../../scenario/layer.ts";
import { grouped } from "../../scenario/limits.ts";
import { canonicalPath } from "../../scenario/merge.ts";
import { allOrProblems, InputError, problemsOf, quoted } from "../../scenario/problem.ts";
import { choicesAt, keysAt, type Range, rangeAt } from "../../scenario/shape.ts";
import { endsOnGrid, gridOf as gridOfRange, nearestLegal, onGrid } from "../../scenario/steps.ts";
import { nearest, unknown } from "../../scenario/suggest.ts";
import { BASE, NO_VARIANTS, variantIds } from "../../scenario/variants.ts";

export interface Axis {
  path: string;
  /** In the order given. A range rises, and on a key with steps may have fewer values than were asked for. */
  values: AxisValue[];
}

export interface LaidAxis extends Axis {
  /** True if each value can be written into one compilation. Otherwise each needs the scenario loaded again. */
  isWritten: boolean;
}

/** A value for each axis, by path. */
export type Position = Readonly<Record<string, AxisValue>>;

export const VARIANT = "variant";
const MAX_POINTS = 10_000;
const FIXED = /^(format|model|extends|run\.(seed|runs))$|^(tune|variants)\./;

export function refuse(path: string, message: string): never {
  throw new InputError({ field: "vary", key: path, message });
}

function checkSize(counts: readonly number[]): void {
  const points = counts.reduce((product, count) => product * count, 1);
  if (points > MAX_POINTS) refuse("", `${grouped(points)} points pass the limit of ${grouped(MAX_POINTS)}`);
}

export async function layAxes(loaded: Loaded, vary: readonly Vary[]): Promise<LaidAxis[]> {
  if (vary.length < 1 || vary.length > 2) refuse("", `a sweep moves one or two numbers, not ${vary.length}`);
  if (new Set(vary.map(({ path }) => canonicalPath(path))).size < vary.length)
    refuse(vary[1].path, "this number is varied twice");
  checkSize(vary.map((one) => ("steps" in one ? one.steps : 1)));
  const axes = await allOrProblems(vary.map((one) => (one.path === VARIANT ? variantAxis : axisOf)(loaded, one)));
  checkSize(axes.map(({ values }) => values.length));
  for (const { path, values } of axes) {
    const seen = new Set<string>();
    for (const value of values.map(String)) {
      if (seen.has(value)) refuse(path, `${value} is listed twice`);
      seen.add(value);
    }
  }
  return axes;
}

/** Every point, with the last axis moving fastest. */
export function gridOf(axes: readonly Axis[]): Position[] {
  return axes.reduce<Position[]>(
    (points, { path, values }) => points.flatMap((point) => values.map((value) => ({ ...point, [path]: value }))),
    [{}],
  );
}

async function variantAxis({ layers }: Loaded, vary: Vary): Promise<LaidAxis> {
  const ids = [BASE, ...variantIds(layers)];
  if (ids.length === 1) refuse(VARIANT, NO_VARIANTS);
  if ("steps" in vary)
    refuse(VARIANT, `variants have names; give ${VARIANT} alone, or "${VARIANT}=[${BASE}, ${ids[1]}]"`);
  const values = vary.values?.map(String) ?? ids;
  for (const id of values) if (!ids.includes(id)) refuse("", unknown(VARIANT, id, ids));
  return { path: VARIANT, values, isWritten: false };
}

async function axisOf(loaded: Loaded, vary: Vary): Promise<LaidAxis> {
  const { path } = vary;
  const { schema } = loaded.model;
  if (FIXED.test(path)) refuse(path, "every point of a sweep shares this, so it cannot vary");
  const slot = await slotOrKey(loaded, path);
  const range = slot?.range ?? rangeAt(schema, canonicalPath(path).split("."));
  const list = slot?.cell.of;
  const names: readonly AxisValue[] = list?.names ?? choicesAt(schema, path.split("."));
  const asList =
    names.length > 0
      ? `give ${path} alone, or "${path}=[${names.slice(0, 2).join(", ")}]"`
      : `list its values, as in "${path}=[a, b]"`;

  let values: readonly AxisValue[];
  if ("steps" in vary) values = stepsOf(vary, range ?? refuse(path, `this takes no number; ${asList}`));
  else values = vary.values ?? names;
  if (values.length === 0)
    refuse(
      path,
      `this has no list of names to go through; ${range ? `write ${path}=low:high:steps, or "${path}=[1, 3, 6]"` : asList}`,
    );
  if (values.length === 1)
    refuse(path, `this has only one name, ${quoted(`${values[0]}`)}, so there is nothing to sweep`);

  const isLegal = (value: AxisValue): value is number =>
    slot !== undefined && typeof value === "number" && nearestLegal(slot.range, value) === value;
  const named = values.map((value) => (list && isLegal(value) ? nameIn(list, value) : value));
  // A value that the slot cannot hold may still be one that the key takes, such as a formula. If not, loading says why.
  const isWritten =
    slot !== undefined && named.every((value) => (list ? names.includes(value) : "steps" in vary || isLegal(value)));
  return { path, values: named, isWritten };
}

function stepsOf({ path, low, high, steps }: VaryRange, range: Range): number[] {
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
  return [...new Set(values)];
}

/** Undefined for a key that takes a value but has no slot, such as a count or a policy. */
async function slotOrKey(loaded: Loaded, path: string): Promise<Slot | undefined> {
  const { document, model } = loaded;
  const keys = path.split(".");
  let slot: Slot | undefined;
  try {
    slot = await slotFor(await withTableOf(loaded, path), path);
  } catch (error) {
    const [{ message }] = problemsOf(error);
    const value = valueAt(document, canonicalPath(path).split(".")) ?? valueAt(document, keys);
    if (value !== undefined) return typeof value === "object" ? refuse("", message) : undefined;
    const isKey = keysAt(model.schema, keys.slice(0, -1)).includes(keys[keys.length - 1]);
    const isSlip = valueAt(document, keys.slice(0, -1)) === undefined && message.includes("did you mean");
    if (isKey && !isSlip) return undefined;
    const near = nearest(keys[keys.length - 1], keys.length > 1 ? keysAt(model.schema, keys.slice(0, -1)) : [VARIANT]);
    const isHinted = isKey || near === undefined || message.includes("did you mean");
    refuse("", isHinted ? message : `unknown path ${quoted(path)}; did you mean "${dotted(keys.with(-1, near))}"?`);
  }
  if (slot || keys.at(-1) === "enabled") return slot;
  return refuse(path, "it belongs to something that `enabled = false` has dropped");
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
