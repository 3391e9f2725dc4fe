import type { Command, Outcome } from "../../request/command.ts";
import { list, metric, range } from "../../request/fields.ts";
import type { Sweep, SweepRequest } from "./sweep.ts";

export const sweep: Command<SweepRequest, Outcome<Sweep>, { onPartial?(found: Outcome<Sweep>): void }> = {
  name: "sweep",
  summary: "play a batch at each value of one number, or of two",
  operands: "<scenario>",
  fields: {
    vary: { ...list(range), isRequired: true, help: "evenly spaced values; twice for a grid" },
    metrics: { ...list(metric), flag: "metric", help: "a metric, an ending or a formula of a finished run" },
  },
  async run([loaded], request, { host, planFor, onPartial }) {
    const { sweepScenario } = await import("./sweep.ts");
    return { result: await sweepScenario(host, loaded, planFor(loaded), request, (result) => onPartial?.({ result })) };
  },
};
