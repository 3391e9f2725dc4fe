import { withEachVariant } from "../../engine/each-variant.ts";
import type { Command, Outcome } from "../../request/command.ts";
import { metric } from "../../request/fields.ts";
import type { TuneResult } from "./result.ts";

export interface TuneRequest {
  /** A gate's formula, such as `mean(score)`, to make as large or as small as the gates allow. Give one at most. */
  maximize?: string;
  minimize?: string;
}

export const tune: Command<TuneRequest, Outcome<TuneResult>> = {
  name: "tune",
  summary: "find numbers in the [tune] ranges that meet the gates, or the best that keep them",
  operands: "<scenario...>",
  fields: {
    maximize: { ...metric, help: "a gate's formula to make large, such as mean(score)" },
    minimize: { ...metric, help: "a gate's formula to make small" },
  },
  check: ({ maximize, minimize }, name) =>
    maximize !== undefined && minimize !== undefined
      ? { message: `give ${name("maximize")} or ${name("minimize")}, not both; a gate can hold the other in bounds` }
      : undefined,
  async run(given, request, { host, signal, onProgress }) {
    const { tuneScenarios } = await import("./tune.ts");
    const { scenarios, warnings } = await withEachVariant(given);
    return { result: await tuneScenarios(host, scenarios, { ...request, signal, onProgress }), warnings };
  },
};
