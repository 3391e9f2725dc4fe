// What the fields of a request offer, and what a blank request starts from.
import { useMemo } from "preact/hooks";
import { host, listedEndings, surveyBatch } from "../../../src/page/batch.ts";
import { byInterest, measuresOf } from "../../../src/page/charts.ts";
import { figure, naturally } from "../../../src/page/helpers.ts";
import type { Loaded, Range } from "../../../src/page/scenario.ts";
import { BUILTIN_ENDINGS, canonicalPath, dotted, prefixes } from "../../../src/page/scenario.ts";
import { featuredIn, isMinor, type Parameter, parametersOf, trackOf } from "../draft/parameters.ts";
import { useAnswer } from "../hooks.ts";
import type { Suggestion } from "./combobox.tsx";
import { drawnRanges } from "./draws.ts";

/** A name that is also a metric's would mean the metric. */
function endingText({ compiled }: Loaded, id: string): string {
  return compiled.columns.metrics.includes(id) ? `ended(${id})` : id;
}

export function outputSuggestions(loaded: Loaded): Suggestion[] {
  return [
    ...listedEndings(loaded).map((id) => ({ text: endingText(loaded, id), hint: "ending" })),
    ...loaded.compiled.columns.metrics.toSorted(naturally).map((text) => ({ text, hint: "metric" })),
  ];
}

/** A number that an analysis can set. One that is drawn has no `value`. */
export interface Knob extends Suggestion {
  value?: number;
  /** A range worth looking at. */
  low: number;
  high: number;
  step: number;
  parameter: Parameter;
}

function knobOf(parameter: Parameter, legal: Range, drawn: [number, number] | undefined): Knob {
  const { name: text, draw, value } = parameter;
  if (draw === undefined)
    return { text, hint: parameter.names?.[value] ?? figure(value), value, parameter, ...trackOf(parameter) };
  const [low, high] = drawn ?? [0, 0];
  const about = { draw: undefined, legal, value: (low + high) / 2, tuned: low < high ? drawn : undefined };
  return { text, hint: "drawn", parameter, ...trackOf({ ...parameter, ...about }) };
}

/** Those with a slider come first. `drawn` gives the range of each uncertain input. */
export function knobsIn(loaded: Loaded, drawn?: ReadonlyMap<string, [number, number]>): Knob[] {
  const parameters = parametersOf(loaded);
  const keys = [...parameters.keys()].sort((a, b) => Number(isMinor(a)) - Number(isMinor(b)));
  return [...new Set([...featuredIn(loaded, parameters), ...keys])].flatMap((key) => {
    const slot = loaded.compiled.slots.get(key);
    return slot ? knobOf(parameters.get(key) as Parameter, slot.range, drawn?.get(key)) : [];
  });
}

export async function drawnKnobsIn(loaded: Loaded): Promise<Knob[]> {
  return knobsIn(loaded, await drawnRanges(loaded));
}

/** For a form. The ranges of the uncertain inputs come a moment after the rest. */
export function useKnobs(loaded: Loaded): Knob[] {
  const { value: drawn } = useAnswer(() => drawnRanges(loaded), [loaded]);
  return useMemo(() => knobsIn(loaded, drawn), [loaded, drawn]);
}

export function knobAt(knobs: readonly Knob[], path: string): Knob | undefined {
  return knobs.find(({ text }) => canonicalPath(text) === canonicalPath(path));
}

/** A tenth of its range away from its value. */
export function nudged({ value, low, high, step }: Knob): number {
  const from = value ?? (low + high) / 2;
  const move = step * Math.max(1, Math.round((high - low) / 10 / step));
  return +(from + move <= high ? from + move : from - move).toPrecision(12);
}

/** The tables that hold numbers, outermost first. */
export function tableSuggestions({ compiled }: Loaded): Suggestion[] {
  const counts = new Map<string, number>();
  for (const path of compiled.slots.keys())
    for (const table of prefixes(path.split(".").slice(0, -1).slice(0, 2)).map(dotted))
      counts.set(table, (counts.get(table) ?? 0) + 1);
  const tables = [...counts].sort(([a], [b]) => Number(a.includes(".")) - Number(b.includes(".")));
  return tables.map(([text, count]) => ({ text, hint: `${count}` }));
}

const PILOT_RUNS = 64;
/** That of a rate of about 10%, or 90%. */
const MIN_DOUBT = 0.09;

/** From a few runs: the scenario's own ending that is most in doubt, or else the metric that seems to matter most. */
export async function leadingOutput(loaded: Loaded, seed: string, signal: AbortSignal): Promise<string> {
  const survey = await surveyBatch(host, loaded, { runs: PILOT_RUNS, seed, signal });
  const doubt = (id: string): number => survey.result.endings[id].rate * (1 - survey.result.endings[id].rate);
  const [ending] = loaded.compiled.endings.slice(BUILTIN_ENDINGS.length).sort((a, b) => doubt(b) - doubt(a));
  if (ending && doubt(ending) > MIN_DOUBT) return endingText(loaded, ending);
  const metrics = measuresOf({ survey }).filter(({ group }) => group === "metrics");
  return byInterest({ survey }, metrics)[0].name;
}
