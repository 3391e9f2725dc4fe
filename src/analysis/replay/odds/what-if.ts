// The odds from one tick of a run, as it was played and with some of its values changed there.

import { type Shift, shiftOf } from "../../../batch/continuations.ts";
import type { Result } from "../../../batch/result.ts";
import { listedEndings } from "../../../batch/result.ts";
import { inSlices } from "../../../common/slices.ts";
import { unlisted } from "../../../compiler/check/lists.ts";
import { isListed, placeIn } from "../../../compiler/ir/lists.ts";
import type { NameList } from "../../../compiler/ir/symbols.ts";
import { copyBlock } from "../../../engine/block.ts";
import { type Loaded, reload } from "../../../engine/load.ts";
import { building, type Numbers } from "../../../engine/recipe.ts";
import { checkRange, Values } from "../../../play/values.ts";
import { settingLayer } from "../../../scenario/layer.ts";
import { canonicalPath } from "../../../scenario/merge.ts";
import { allOrProblems, InputError, problemsOf, quoted, stopsCompiling } from "../../../scenario/problem.ts";
import { slotFor } from "../../sweep/axes.ts";
import type { ForkedRun } from "./forked-run.ts";

export interface WhatIf {
  /** The change is made just before this tick. */
  tick: number;
  change: Readonly<Record<string, number | string>>;
  /** Those of the values that a bound kept from what was asked, each with what it became. */
  cutOff: Numbers;
  /** The continuations of each side, which share their luck. */
  forks: number;
  /** `a` is the chance as played, and `b` with the change. */
  endings: Record<string, Shift>;
  errors: Result["errors"];
}

interface PreparedChange {
  /** The same runs, compiled with a formula that makes the change. */
  loaded: Loaded;
  asked: WhatIf["change"];
  change: Numbers;
  isOfParameters: boolean;
}

export async function prepareChange(loaded: Loaded, asked: WhatIf["change"]): Promise<PreparedChange> {
  const { document, model, compiled } = loaded;
  const entries = Object.entries(asked);
  const change: Record<string, number> = {};
  if (entries.length === 0) throw new InputError({ field: "change", message: "give at least one path and its value" });
  const values = new Values(compiled);
  const roleOf = async ([path, value]: [string, number | string]): Promise<string> => {
    try {
      const { role, of } = values.place(path).cell;
      change[path] = numberFor(value, of);
      if (role.type === "parameter") checkRange(path, change[path], role.range);
      return role.type;
    } catch (error) {
      throw new InputError({
        field: "change",
        key: path,
        message: await explain(loaded, path, problemsOf(error)[0].message),
      });
    }
  };
  const roles = await allOrProblems(entries.map(roleOf));

  // The scenario's own rules between keys hold here too.
  const keys = entries.filter(
    ([path], index) => roles[index] === "parameter" && compiled.slots.has(canonicalPath(path)),
  );
  if (keys.length > 0)
    await reload(
      loaded,
      keys.map(([path, value]) => settingLayer(path, value, `change ${path}=${value}`)),
    );

  const built = await inSlices(building(document, model, { change }));
  if (!built.compiled) {
    const errors = built.findings.filter(stopsCompiling);
    throw new InputError(errors.map(({ path, message }) => ({ field: "change", key: path[1]?.toString(), message })));
  }
  const isOfParameters = roles.every((role) => role === "parameter");
  return {
    loaded: { ...loaded, compiled: built.compiled },
    asked,
    change,
    isOfParameters,
  };
}

function numberFor(value: number | string, of: NameList | undefined): number {
  if (typeof value === "number" && (!of || isListed(of, value))) return value;
  const place = of && placeIn(of, `${value}`);
  if (place !== undefined) return place;
  throw new InputError({ message: of ? unlisted(of, `${value}`) : `expected a number, found ${quoted(`${value}`)}` });
}

/** A statement knows nothing of the keys that a scenario leaves out, and suggests only a near spelling. */
async function explain(loaded: Loaded, path: string, message: string): Promise<string> {
  if (!message.startsWith("unknown name")) return message;
  try {
    const isLeftOut = await slotFor(loaded, path);
    return isLeftOut ? "the scenario leaves this key out; first give it a value to change from" : message;
  } catch (error) {
    return message.includes("did you mean") ? message : problemsOf(error)[0].message;
  }
}

function cutOffIn({ instance, loaded }: ForkedRun, change: Numbers): Numbers {
  const values = new Values(loaded.compiled);
  const cut = Object.entries(change).flatMap(([path, asked]) => {
    const { type } = values.place(path).cell.role;
    const reached = values.reader(path)(instance.view);
    // A parameter's range was checked, and it reads with its modifiers. A stock reads without its remainder.
    const isReached =
      type === "parameter" || Math.abs(reached - asked) < (type === "stock" ? 1 : 1e-9 * Math.abs(asked));
    return isReached || reached === asked ? [] : [[path, reached]];
  });
  return Object.fromEntries(cut);
}

export async function whatIf(
  forked: ForkedRun,
  { asked, change, isOfParameters }: PreparedChange,
  tick: number,
): Promise<WhatIf> {
  const { instance, loaded, length, plan } = forked;
  if (tick >= length)
    throw new InputError({
      field: "at",
      message: `this run's ticks are 0 to ${length - 1}, so it has no tick ${tick}`,
    });
  // The start reads parameters, but would overwrite anything else.
  if (tick === 0 && isOfParameters) forked.rewind();
  else await forked.seek(tick);

  const asPlayed = copyBlock(instance);
  if (instance.attempt(() => instance.evaluate(loaded.compiled.applyChange)))
    throw new InputError({ field: "change", message: `the run cannot take these values at tick ${tick}` });
  const changed = copyBlock(instance);
  const cutOff = cutOffIn(forked, change);
  forked.rewind();

  forked.expected += 2;
  const [[a], b] = [await forked.continue([asPlayed]), await forked.continueChanged(changed, tick)];
  const shifts = listedEndings(loaded).map((id) => [id, shiftOf(a, b, loaded.compiled.endings.indexOf(id))]);
  return {
    tick,
    change: asked,
    cutOff,
    forks: plan.runs,
    endings: Object.fromEntries(shifts),
    errors: await forked.takeErrors(),
  };
}
