import type { Command } from "../../request/command.ts";
import { choice, list, metric, share, text } from "../../request/fields.ts";
import type { SensitivityRequest, SensitivityStudy } from "./sensitivity.ts";

export const sensitivity: Command<SensitivityRequest, SensitivityStudy> = {
  name: "sensitivity",
  summary: "rank the uncertain inputs by their effect on one metric",
  operands: "<scenario>",
  fields: {
    metric: { ...metric, isRequired: true, help: "a metric, an ending or a formula of a finished run" },
    method: { ...choice("method", ["correlation", "sobol"]), help: "how to rank them; the first by default" },
    varyAll: { ...share(1, 0.1), help: "also draw every plain number within this share of its value, such as 10%" },
    only: { ...list(text("path")), help: "narrow --vary-all to this path and all beneath it" },
  },
  check: ({ only, varyAll }, name) =>
    only && varyAll === undefined ? { field: "only", message: `this needs ${name("varyAll")}` } : undefined,
  async run([loaded], request, context) {
    return (await import("./sensitivity.ts")).studySensitivity(loaded, request, context);
  },
};
