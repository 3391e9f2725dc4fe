// What the library exports on every platform, besides the three functions that need one.
export type { GateResult } from "./analysis/gates.ts";
export type { Replay } from "./analysis/replay.ts";
export type { Result } from "./analysis/result.ts";
export type { LoadOptions, ReplayOptions, RunOptions, Scenario } from "./lab.ts";
export { listPresets } from "./presets.ts";
export { InputError, type Problem } from "./scenario/problem.ts";
export type { Stats } from "./stats/summary.ts";
