// Narrates an order, with the scores that chose it.
import * as core from "../../generated/layout.ts";
import type { TraceEvent, TraceNote } from "../../rules/model.ts";
import { byName, nameOf } from "../../rules/records.ts";
import { type DisplayNames, sentence } from "./display-names.ts";
import type { Layout } from "./layout.ts";

export const ORDERS = byName(core.Order);

const TERMS = ["total", "control", "supply", "risk", "politics", "noise"] as const;

const VERBS: Record<number, string> = {
  [core.Order.Hold]: "hold in",
  [core.Order.Defend]: "defend",
  [core.Order.Advance]: "advance on",
  [core.Order.Withdraw]: "withdraw to",
  [core.Order.RequestSupport]: "request support in",
};

export function narrateOrder(note: TraceNote, layout: Layout, names: DisplayNames, memory: DataView): TraceEvent {
  const { subject: force, detail: order, x: delay } = note;
  const at = (scored: number, field: keyof typeof core.Score.fields): number =>
    layout.scores.item(scored, core.Score.size).value + core.Score.fields[field].offset;
  const regionOf = (scored: number): number => memory.getInt32(at(scored, "region"), true);
  const scoreOf = (scored: number): Record<string, number | string> | null =>
    regionOf(scored) < 0
      ? null
      : {
          region: names.id("region", regionOf(scored)),
          // Adding zero turns -0 into 0.
          ...Object.fromEntries(TERMS.map((term) => [term, memory.getFloat64(at(scored, term), true) + 0])),
        };

  const isAttack = memory.getFloat64(layout.field("region", regionOf(order), "enemies").value, true) > 0;
  const wait = delay > 0 ? `, in ${delay} tick${delay === 1 ? "" : "s"}` : "";
  return {
    type: "order",
    ...names.about("force", force),
    order: nameOf(ORDERS, order),
    region: names.id("region", regionOf(order)),
    delay,
    scores: Object.fromEntries([...ORDERS].map(([name, scored]) => [name, scoreOf(scored)])),
    routine: order !== core.Order.Withdraw && !(order === core.Order.Advance && isAttack),
    text: sentence(`${names.member("force", force)}: ${VERBS[order]} ${names.name("region", regionOf(order))}${wait}`),
  };
}
