// What an address asks of an analysis. The values stay as they were typed, and its command reads them.
import { compare } from "../../../src/analysis/compare/command.ts";
import { ladder } from "../../../src/analysis/ladder/command.ts";
import { sensitivity } from "../../../src/analysis/sensitivity/command.ts";
import { sweep } from "../../../src/analysis/sweep/command.ts";
import { tune } from "../../../src/analysis/tune/command.ts";
import { type Field, flagOf, solve } from "../../../src/page/requests.ts";
import { InputError, unknown } from "../../../src/page/scenario.ts";

/** By the address's keys. A key that may be repeated has a list. `pair` is the run that a comparison replays. */
export type Request = { pair?: number; [key: string]: string | readonly string[] | number | undefined };

type Keys = Record<string, Pick<Field<unknown>, "flag" | "repeats">>;

/** In the order of their tabs: each command's fields, and the page's own keys. Its view is analyses/NAME/view.tsx. */
const KEYS = {
  sensitivity: sensitivity.fields,
  compare: { a: {}, b: {}, ...compare.fields, pair: {} },
  sweep: sweep.fields,
  tune: { ...tune.fields, also: { repeats: "adds" }, start: {} },
  ladder: ladder.fields,
  exact: { ...solve.fields, player: {}, choice: {}, across: {}, up: {}, given: { repeats: "adds" } },
} satisfies Record<string, Keys>;

export type Analysis = keyof typeof KEYS;

export const ANALYSES = Object.keys(KEYS) as Analysis[];

/** Whether each key of an analysis may be repeated. */
function keysOf(analysis: Analysis): Map<string, boolean> {
  const keys: Keys = KEYS[analysis];
  return new Map(Object.entries(keys).map(([option, field]) => [flagOf(option, field), field.repeats === "adds"]));
}

export const REQUEST_KEYS = [...new Set(ANALYSES.flatMap((analysis) => [...keysOf(analysis).keys()]))];

/** What a request gives for these fields, by option. */
export function optionsIn(request: object, fields: Keys): object {
  const given = new Map(Object.entries(request));
  return Object.fromEntries(
    Object.entries(fields).map(([option, field]) => [option, given.get(flagOf(option, field))]),
  );
}

/** These two throw an InputError. */
export function readAnalysis(text: string): Analysis | undefined {
  const analysis = ANALYSES.find((known) => known === text);
  if (text && !analysis) throw new InputError({ message: unknown("analysis", text, ANALYSES) });
  return analysis;
}

export function readRequest(given: URLSearchParams, analysis: Analysis | undefined): Request {
  const entries = REQUEST_KEYS.filter((key) => given.get(key)).map((key) => {
    const takers = ANALYSES.filter((one) => keysOf(one).has(key));
    if (!analysis || !takers.includes(analysis))
      throw new InputError({ key, message: `this needs analysis=${takers.join(" or ")}` });
    return [key, keysOf(analysis).get(key) ? given.getAll(key) : given.get(key)];
  });
  const request: Request = Object.fromEntries(entries);
  // In a link from 0.1.0, a bare number from 1 up is a percentage.
  const bare = Number(given.get("vary-all"));
  return bare > 1 || (bare === 1 && given.has("share")) ? { ...request, "vary-all": `${bare}%` } : request;
}
