import type { Command, Outcome } from "../../request/command.ts";
import { count, flag, text, valuesByPath } from "../../request/fields.ts";
import { LIMITS } from "../../scenario/limits.ts";
import type { Replay, ReplayRequest } from "./replay.ts";

export const replay: Command<ReplayRequest, Outcome<Replay>> = {
  name: "replay",
  summary: "tell the story of one run",
  operands: "<scenario>",
  fields: {
    run: { ...count(0, LIMITS.runs - 1, "i"), help: "the run's number (default: 0)" },
    where: { ...text("condition"), help: 'the first run that meets a condition, such as "ticks < 100"' },
    why: { ...text("name"), help: "show only what changed one value" },
    odds: { ...flag, help: "add each ending's chance over time, and the turning points" },
    change: { ...valuesByPath, help: "add the odds had this been set at --at" },
    at: { ...count(0, LIMITS.ticks, "tick"), help: "the tick before which to make the change (default: 0)" },
    forks: { ...count(1, LIMITS.forks), help: "continuations from each state (default: 500)" },
  },
  check({ run, where, odds, change, at, forks }, name) {
    if (run !== undefined && where !== undefined)
      return { message: `give ${name("run")} or ${name("where")}, not both` };
    if (at !== undefined && !change) return { field: "at", message: `it needs a ${name("change")} to make there` };
    if (forks !== undefined && !odds && !change)
      return { field: "forks", message: `it counts only with ${name("odds")} or a ${name("change")}` };
  },
  async run([loaded], request, { host, planFor }) {
    const { replayRun } = await import("./replay.ts");
    // `runs` is the size of the search for `where`, or else the number of forks.
    const forks = request.forks ?? (request.where === undefined ? request.runs : undefined);
    return { result: await replayRun(host, loaded, planFor(loaded), { ...request, forks }) };
  },
};
