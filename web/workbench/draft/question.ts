// What an address asks of an analysis. The values stay as they were typed, and the analysis reads them once it is loaded.
import { InputError } from "../../../src/scenario/problem.ts";
import { unknown } from "../../../src/scenario/suggest.ts";

/** Those that the command line has too are spelt as its flags are. */
export interface Question {
  metric?: string;
  method?: string;
  "vary-all"?: string;
  only?: readonly string[];
  /** The two sides of a comparison, what is changed in B, and the run that is replayed on both. */
  a?: string;
  b?: string;
  change?: readonly string[];
  pair?: number;
  vary?: readonly string[];
  /** Scenarios that are tuned together with this one. */
  also?: readonly string[];
  /** Tuning takes long, so it waits to be told. */
  start?: string;
}

const ASKED = {
  sensitivity: ["metric", "method", "vary-all", "only"],
  compare: ["a", "b", "change", "metric", "pair"],
  sweep: ["vary", "metric"],
  tune: ["also", "start"],
} satisfies Record<string, (keyof Question)[]>;

const REPEATABLE = ["only", "change", "vary", "also"];

export type Analysis = keyof typeof ASKED;

const ANALYSES = Object.keys(ASKED) as Analysis[];

export const QUESTION_KEYS = [...new Set(Object.values(ASKED).flat())];

/** These two throw an InputError. */
export function readAnalysis(text: string): Analysis | undefined {
  const analysis = ANALYSES.find((known) => known === text);
  if (text && !analysis) throw new InputError({ message: unknown("analysis", text, ANALYSES) });
  return analysis;
}

export function readQuestion(given: URLSearchParams, analysis: Analysis | undefined): Question {
  const entries = QUESTION_KEYS.filter((key) => given.get(key)).map((key) => {
    const takers = ANALYSES.filter((one) => ASKED[one].some((asked) => asked === key));
    if (!analysis || !takers.includes(analysis))
      throw new InputError({ key, message: `this needs analysis=${takers.join(" or ")}` });
    return [key, REPEATABLE.includes(key) ? given.getAll(key) : given.get(key)];
  });
  return Object.fromEntries(entries);
}
