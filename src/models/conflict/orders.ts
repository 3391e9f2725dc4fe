// Narrates an order, with the scores that chose it.
import * as core from "../../generated/layout.ts";
import type { TraceEvent, TraceNote } from "../../rules/model.ts";
import { byName, nameOf } from "../../rules/records.ts";
import { type DisplayNames, sentence } from "./display-names.ts";
import type { Layout } from "./layout.ts";

export const ORDERS = byName(core.Order);

const REASONS = byName(core.Reason);
const TERMS = ["total", "control", "supply", "risk", "politics", "noise"] as const;

const VERBS: Record<number, string> = {
  [core.Order.Hold]: "hold in",
  [core.Order.Defend]: "defend",
  [core.Order.Advance]: "advance on",
  [core.Order.Withdraw]: "withdraw to",
  [core.Order.RequestSupport]: "request support in",
};

function explain(reason: number, objective: string | null, place: string): string {
  const clauses: Record<number, string> = {
    [core.Reason.Garrison]: objective === place ? ", as its garrison" : `, as the garrison of ${objective}`,
    [core.Reason.Relief]: `, for the relief of ${objective}`,
    [core.Reason.JointAttack]: ", in a joint attack",
    [core.Reason.RangedFire]: ", to fire at range",
    [core.Reason.Hiding]: ", in hiding",
  };
  return clauses[reason] ?? "";
}

export function narrateOrder(note: TraceNote, layout: Layout, names: DisplayNames, memory: DataView): TraceEvent {
  const { subject: force, detail: order, x: delay, y: reason } = note;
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

  const hasEnemies = memory.getInt32(layout.field("region", regionOf(order), "firstEnemy").value, true) !== 0;
  const isAttack = order === core.Order.Advance && hasEnemies;
  const { fields } = core.Conflict;
  const objective = layout.idAt("region", memory, layout.root.plus(fields.objective.offset));
  const place = names.name("region", regionOf(order));
  const why = explain(reason, objective && names.name("region", layout.indexOf("region", objective)), place);
  const isNews = why !== "" && memory.getUint8(layout.root.value + fields.isReasonNew.offset) !== 0;
  const verb = order === core.Order.Advance && reason === core.Reason.Garrison ? "fall back to" : VERBS[order];
  const wait = delay > 0 ? `, in ${delay} tick${delay === 1 ? "" : "s"}` : "";
  return {
    type: "order",
    ...names.about("force", force),
    order: nameOf(ORDERS, order),
    region: names.id("region", regionOf(order)),
    delay,
    reason: why ? nameOf(REASONS, reason) : null,
    objective,
    scores: Object.fromEntries([...ORDERS].map(([name, scored]) => [name, scoreOf(scored)])),
    routine: order !== core.Order.Withdraw && !isAttack && !isNews,
    text: sentence(`${names.member("force", force)}: ${verb} ${place}${wait}${why}`),
  };
}
