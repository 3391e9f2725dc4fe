// What the library exports on every platform, besides the functions that need one.
export type { Comparison } from "./analysis/compare.ts";
export type { GateResult } from "./analysis/gates.ts";
export type { Replay } from "./analysis/replay.ts";
export type { Result } from "./analysis/result.ts";
export type { Sensitivity } from "./analysis/sensitivity.ts";
export type { Sweep } from "./analysis/sweep.ts";
export type { TuneResult } from "./analysis/tune/result.ts";
export type { RunOptions } from "./lab/options.ts";
export type { ReplayOptions } from "./lab/replays.ts";
export type { LoadOptions, Scenario } from "./lab/scenarios.ts";
export type { CompareOptions, SensitivityOptions, SweepOptions } from "./lab/studies.ts";
export type { TuneOptions } from "./lab/tuning.ts";
export { listPresets } from "./presets.ts";
export { InputError, type Problem } from "./scenario/problem.ts";
export type { Stats } from "./stats/summary.ts";
