// What a sweep's charts are drawn from.
import { nameIn } from "../../compiler/ir/lists.ts";
import type { Loaded } from "../../engine/load.ts";
import { statedValue } from "../../engine/variants.ts";
import type { AxisValue } from "../../request/vary.ts";
import { valueAt } from "../../scenario/data.ts";
import { canonicalPath } from "../../scenario/merge.ts";
import { BASE } from "../../scenario/variants.ts";
import { VARIANT } from "./axes.ts";
import type { Sweep } from "./sweep.ts";

export interface SweepSubject {
  sweep: Sweep;
  /** The scenario's own value on each axis, unless it is drawn or left out. */
  own: (AxisValue | undefined)[];
  /** The metrics that the scenario itself declares. */
  declared: string[];
}

function ownValue({ compiled, document, variant = BASE }: Loaded, path: string): AxisValue | undefined {
  if (path === VARIANT) return variant;
  if (compiled.columns.inputs.some((drawn) => canonicalPath(drawn) === canonicalPath(path))) return undefined;
  const slot = compiled.slots.get(canonicalPath(path));
  if (!slot) return valueAt(document, path.split(".")) as AxisValue | undefined;
  const number = statedValue(compiled, slot);
  return slot.cell.of ? nameIn(slot.cell.of, number) : number;
}

export function subjectOf(sweep: Sweep, loaded: Loaded): SweepSubject {
  return {
    sweep,
    own: sweep.axes.map(({ path }) => ownValue(loaded, path)),
    declared: Object.keys(loaded.document.metrics),
  };
}
