// The options that the library's functions share, and their checking.
import * as z from "zod";
import { type Plan, type Progress, seedOf } from "../batch/run.ts";
import type { Loaded } from "../engine/load.ts";
import { runs, seed } from "../rules/schema.ts";
import { dotted, type Path, type Table } from "../scenario/data.ts";
import { explainIssue } from "../scenario/explain.ts";
import { LIMITS } from "../scenario/limits.ts";
import { type Finding, InputError } from "../scenario/problem.ts";

export interface RunOptions {
  /** These two default to the scenario's own. */
  runs?: number;
  seed?: number | string;
  /** Threads to use. No result depends on it. */
  jobs?: number;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export const callback = z.unknown().optional();
export const text = z.string().optional();
export const runNumber = z
  .int()
  .min(0)
  .max(LIMITS.runs - 1)
  .optional();
export const runOptions = z.strictObject({
  runs: runs.optional(),
  seed: seed.optional(),
  jobs: z.int().min(1).max(LIMITS.workers).optional(),
  signal: callback,
  onProgress: callback,
});

/** Callers in plain JavaScript get the same messages as a scenario would. */
export function checkOptions(options: object, schema: z.ZodType): void {
  const issues = schema.safeParse(options).error?.issues ?? [];
  const findings = issues.flatMap((issue) => explainFloor(issue) ?? explainIssue(issue, [], options as Table, schema));
  if (findings.length > 0) throw new InputError(findings.map(({ path, message }) => ({ key: dotted(path), message })));
}

/** No scenario refuses an empty list or the lower end of a range, so its messages would contradict themselves here. */
function explainFloor(issue: z.core.$ZodIssue): Finding[] | undefined {
  if (issue.code !== "too_small") return undefined;
  const path = issue.path as Path;
  if (issue.origin === "array") return [{ path, message: "this list is empty; name at least one, or leave it out" }];
  return issue.inclusive ? undefined : [{ path, message: `expected a number above ${issue.minimum}` }];
}

export function planOf(loaded: Loaded, options: RunOptions): Plan {
  return { ...options, runs: options.runs ?? loaded.document.run.runs, seed: seedOf(loaded, options.seed) };
}
