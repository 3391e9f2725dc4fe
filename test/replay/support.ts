import { traceRun } from "../../src/engine/replay.ts";
import { record } from "../../web/workbench/replay/data/recording.ts";
import { loaded } from "../support/lab.ts";

export async function recordingOf(source, { run = 0, ...changes } = {}) {
  const scenario = await loaded(source, changes);
  return record(scenario, "1", run, await traceRun(scenario, { run, seed: "1" }));
}
