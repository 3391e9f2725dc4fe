import type { Command, Outcome } from "../../request/command.ts";
import type { TuneResult } from "./result.ts";

export const tune: Command<object, Outcome<TuneResult>> = {
  name: "tune",
  summary: "find the smallest change within the [tune] ranges that meets the gates",
  operands: "<scenario...>",
  fields: {},
  async run(scenarios, request, { host, signal, onProgress }) {
    const { tuneScenarios } = await import("./tune.ts");
    return { result: await tuneScenarios(host, scenarios, { ...request, signal, onProgress }) };
  },
};
