// The options that the library's functions share, and their checking.

import * as z from "zod";
import type { Progress } from "../batch/run.ts";
import type { BatchRequest } from "../request/command.ts";
import { runs, seed } from "../rules/schema.ts";
import { dotted, type Table } from "../scenario/data.ts";
import { explainIssue } from "../scenario/explain.ts";
import { LIMITS } from "../scenario/limits.ts";
import { InputError } from "../scenario/problem.ts";

export interface RunOptions extends BatchRequest {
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
  const findings = issues.flatMap((issue) => explainIssue(issue, [], options as Table, schema));
  if (findings.length > 0) throw new InputError(findings.map(({ path, message }) => ({ key: dotted(path), message })));
}
