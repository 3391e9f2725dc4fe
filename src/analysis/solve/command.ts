import type { Command } from "../../request/command.ts";
import { count } from "../../request/fields.ts";
import { grouped, LIMITS } from "../../scenario/limits.ts";
import type { SolveFound, SolveHooks, SolveRequest } from "./solve.ts";

export const solve: Command<SolveRequest, SolveFound, SolveHooks> = {
  name: "solve",
  summary: "work out the exact odds of a small game, and perfect play",
  operands: "<scenario>",
  playsNoRuns: true,
  fields: {
    maxStates: {
      ...count(1, LIMITS.states),
      help: `give up past this many (default: ${grouped(LIMITS.defaultStates)})`,
    },
  },
  async run([loaded], request, context) {
    const { solveScenario } = await import("./solve.ts");
    return solveScenario(loaded, request, context);
  },
};
