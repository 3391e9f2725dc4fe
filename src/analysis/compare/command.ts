import type { Loaded } from "../../engine/load.ts";
import type { Command, Outcome } from "../../request/command.ts";
import { type Change, changes, list, metric } from "../../request/fields.ts";
import { InputError } from "../../scenario/problem.ts";
import type { Comparison } from "./compare.ts";

export interface CompareRequest {
  /** Made in B alone. Without a second scenario, B is the first with these. */
  change?: readonly Change[];
  /** Metrics, or formulas of a finished run. The default is every metric. */
  metrics?: readonly string[];
}

export interface Compared extends Outcome<Comparison> {
  sides: [a: Loaded, b: Loaded];
}

export const compare: Command<CompareRequest, Compared> = {
  name: "compare",
  summary: "play two scenarios on the same luck, and report what differs",
  operands: "<a> [b]",
  fields: {
    change: { ...changes, help: "set one key in B alone, or name an overlay for it" },
    metrics: { ...list(metric), flag: "metric", help: "a metric, an ending or a formula (default: every metric)" },
  },
  altersScenarios: true,
  check({ change = [] }, name) {
    const fixed = change.find((one) => "path" in one && /^run\.(seed|runs)$/.test(one.path));
    const message = `both sides play the same runs; use ${name("seed")} or ${name("runs")}`;
    return fixed && { field: "change", key: fixed.text, message };
  },
  async run([a, given], request, context) {
    if (!given && !request.change)
      throw new InputError({ message: `give a second scenario, or make one with ${context.name("change")}` });
    const [{ compareScenarios }, { sidesOf }] = await Promise.all([import("./compare.ts"), import("./sides.ts")]);
    const { sides, warnings } = await sidesOf(a, given ?? a, request, context);
    return {
      sides,
      warnings,
      result: await compareScenarios(context.host, sides, context.planFor(a), request.metrics),
    };
  },
};
