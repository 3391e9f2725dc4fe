import type { Loaded } from "../../engine/load.ts";
import type { Command, Outcome } from "../../request/command.ts";
import { flag, list, metric } from "../../request/fields.ts";
import { vary } from "../../request/vary.ts";
import type { Sweep, SweepRequest } from "./sweep.ts";

export interface Swept extends Outcome<Sweep> {
  loaded: Loaded;
}

export const sweep: Command<SweepRequest, Swept, { onPartial?(found: Swept): void }> = {
  name: "sweep",
  summary: "play a batch at each value of one path, or of two",
  operands: "<scenario>",
  fields: {
    vary: {
      ...list(vary),
      isRequired: true,
      help: 'a range, "path=[1, 3, 6]", a path that has names, or variant; twice for a grid',
    },
    metrics: { ...list(metric), flag: "metric", help: "a metric, an ending or a formula of a finished run" },
    matchups: { ...flag, help: "take the two axes as two sides, and find what is dominated and the equilibrium" },
  },
  check({ matchups, vary: axes, metrics = [] }, name) {
    if (!matchups) return undefined;
    if (axes.length !== 2)
      return { field: "matchups", message: `this needs ${name("vary")} twice, once for each side` };
    const message = `this needs one ${name("metrics")}: the first side's chance of winning, such as an ending`;
    return metrics.length === 1 ? undefined : { field: "matchups", message };
  },
  async run([loaded], request, { host, planFor, onPartial }) {
    const { sweepScenario } = await import("./sweep.ts");
    const soFar = onPartial && ((result: Sweep): void => onPartial({ result, loaded }));
    return { result: await sweepScenario(host, loaded, planFor(loaded), request, soFar), loaded };
  },
};
