// What the page and the report both say in words and tables, around their charts.

import { isOutOfReach, knownOf, type Precision, shortfallOf } from "../../batch/precision.ts";
import type { Result } from "../../batch/result.ts";
import { own } from "../../common/collections.ts";
import { grouped } from "../../scenario/limits.ts";
import { printable } from "../../scenario/problem.ts";
import { meanFormats } from "../changes.ts";
import { figure, OPEN, OPEN_NOTE, statsText } from "../digits.ts";
import { describeRunError } from "../errors.ts";
import { counted } from "../layout.ts";
import type { Subject } from "./chart.ts";
import { meanDifference } from "./data/difference.ts";
import type { Measure } from "./data/survey.ts";
import { changeText } from "./text.ts";

export interface Notice {
  tone: "error" | "warning";
  text: string;
  /** A run that shows it. */
  run?: number;
}

export function batchText({ runs, seed, digest }: Result): string {
  return `${counted(runs, "run")} · seed ${printable(seed)} · digest ${digest.slice(0, 12)}`;
}

/** What stopped a batch that was asked for a precision. */
export function precisionText(precision: Precision, runs: number): string {
  const size = counted(runs, "run");
  if (precision.stoppedBy === "precision") return `Precision reached after ${size}: ${knownOf(precision, runs)}.`;
  const limit = `stopped by the ${precision.stoppedBy === "runs" ? "cap" : "limit"} of ${size}`;
  const cause = isOutOfReach(precision, runs) ? `given up as out of reach after ${size}` : limit;
  return `Precision not reached: ${cause}, with ${shortfallOf(precision)}.`;
}

export function noticesOf(result: Pick<Result, "errors" | "warnings">): Notice[] {
  return [
    ...result.errors.map((error): Notice => ({ tone: "error", text: describeRunError(error), run: error.run })),
    ...result.warnings.map((warning): Notice => ({ tone: "warning", text: `Warning: ${warning}.` })),
  ];
}

/** Its headings, and a row for each measure, which starts with its name. */
export function measuresTable(
  { survey, pinned }: Subject,
  measures: Measure[],
): { headings: string[]; rows: string[][] } {
  const compared = pinned ? ["Pinned mean", "Change", "95% interval"] : [];
  const headings = ["Name", "Mean", "±95%", ...compared, "SD", "Min", "p10", "Median", "p90", "Max", "Runs"];
  const rows = measures.map((measure) => {
    const [now, was] = [survey, pinned].map((side) => own(side?.result[measure.group], measure.name));
    const change = pinned && meanDifference(survey, pinned, measure);
    const moved = change && changeText(change, meanFormats(change));
    const comparison = [was && statsText(was).mean, moved?.value, moved?.interval];
    const text = now && statsText(now);
    const spread = (["min", "p10", "p50", "p90", "max"] as const).map((key) => now && text?.format(now[key]));
    const cells = [text?.mean, text?.reach, ...(pinned ? comparison : []), now && figure(now.sd), ...spread];
    return [measure.name, ...cells.map((cell) => cell ?? "–"), grouped(now?.n ?? 0)];
  });
  return { headings, rows };
}

/** What stands under that table, if any of its intervals is open. */
export function measuresNote(rows: readonly string[][]): string | false {
  return rows.some(([, ...cells]) => cells.some((cell) => cell.includes(OPEN))) && OPEN_NOTE;
}
