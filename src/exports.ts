// What the library exports on every platform, besides the functions that need one.

export type { Check } from "./analysis/check/check.ts";
export type { Comparison } from "./analysis/compare/compare.ts";
export type { DeckReport } from "./analysis/deck/deck.ts";
export type { Ladder } from "./analysis/ladder/result.ts";
export type { Replay } from "./analysis/replay/replay.ts";
export type { Sensitivity } from "./analysis/sensitivity/sensitivity.ts";
export type { Solution } from "./analysis/solve/solve.ts";
export type { Sweep } from "./analysis/sweep/sweep.ts";
export type { TuneResult } from "./analysis/tune/result.ts";
export type { Advice } from "./batch/advice.ts";
export type { GateResult } from "./batch/gates.ts";
export type { Result } from "./batch/result.ts";
export type { ReplayEvent } from "./engine/recorder.ts";
export type {
  CheckOptions,
  CompareOptions,
  DeckOptions,
  LadderOptions,
  ReplayOptions,
  SensitivityOptions,
  SolveOptions,
  SweepOptions,
  TuneOptions,
} from "./lab/commands.ts";
export type { AdviceOptions, PlayOptions } from "./lab/games.ts";
export type { RunOptions } from "./lab/options.ts";
export type { LoadOptions, Scenario } from "./lab/scenarios.ts";
export type { Game } from "./play/game.ts";
export type { Projection, ProjectionOptions } from "./play/projection.ts";
export type { SavedGame } from "./play/saves/format.ts";
export type { Answer, Waiting, WaitingCard, WaitingChoice, WaitingDecision } from "./play/waiting.ts";
export { listPresets } from "./presets.ts";
export { type DisplayText, inLanguage } from "./scenario/fields.ts";
export { InputError, type Problem } from "./scenario/problem.ts";
export type { Stats } from "./stats/sample.ts";
