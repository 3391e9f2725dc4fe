import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { grouped } from "../../../src/page/scenario.ts";
import { featuredIn, isMinor, type Parameter, trackOf, withParameter } from "../draft/parameters.ts";
import { moved } from "../state/edits.ts";
import { loadDraft, loaded } from "../state/loading.ts";
import { originals, parameters, slots } from "../state/parameters.ts";
import { draft } from "../state/view.ts";
import { Slider } from "./slider.tsx";
import "./sliders.css";

const MAX_SHOWN = 40;

/** Those whose path has every word come first, then those whose help does. */
function search(all: ReadonlyMap<string, Parameter>, query: string): string[] {
  const words = query.toLowerCase().split(/\s+/);
  const ranked = [...all].sort(([a], [b]) => Number(isMinor(a)) - Number(isMinor(b)));
  const within = (textOf: (parameter: Parameter) => string): string[] =>
    ranked.flatMap(([key, one]) => (words.every((word) => textOf(one).toLowerCase().includes(word)) ? [key] : []));
  return [...new Set([...within(({ name }) => name), ...within(({ name, help = "" }) => `${name} ${help}`)])];
}

let isWarm = false;

/** A first edit runs code that is cold or not yet fetched, so one is made and thrown away while the hand is still on its way. */
function warmUp(parameter: Parameter | undefined): void {
  if (isWarm || !parameter) return;
  isWarm = true;
  withParameter(draft.peek(), parameter, parameter.value + trackOf(parameter).step)
    .then(loadDraft)
    .catch(() => {});
}

export function Sliders(): JSX.Element | null {
  const [query, setQuery] = useState("");
  // One that was changed stays listed, so that it does not vanish as it passes its original value.
  const touched = useMemo(() => new Set<string>(), []);
  const all = parameters.value;
  const featured = useMemo(() => loaded.value && featuredIn(loaded.value, all), [slots.value]);
  if (!featured) return null;

  for (const [key, { name, value }] of all) {
    if (moved.value.has(name) || value !== (originals.value.get(key)?.value ?? value)) touched.add(key);
  }
  const keys = query.trim() ? search(all, query.trim()) : [...new Set([...featured, ...touched])];
  const listed = keys.filter((key) => all.has(key)).slice(0, MAX_SHOWN);
  const prepare = (): void => warmUp(all.get(featured[0]));
  return (
    <section class="panel-section" aria-labelledby="sliders-title" onPointerEnter={prepare} onFocusIn={prepare}>
      <h2 id="sliders-title">Parameters</h2>
      <input
        type="search"
        class="slider-search"
        aria-label="Search the parameters"
        placeholder={`Search all ${grouped(all.size)} numbers`}
        value={query}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
      />
      {listed.map((key) => {
        const parameter = all.get(key) as Parameter;
        const original = originals.value.get(key);
        const value = moved.value.get(parameter.name) ?? parameter.value;
        const was = original?.draw === parameter.draw ? original?.value : undefined;
        return <Slider key={key} parameter={parameter} value={value} original={was} />;
      })}
      <p class="muted slider-count" role="status">
        {query.trim() !== "" && keys.length === 0 && "No number has such a path."}
        {keys.length > MAX_SHOWN && `${grouped(keys.length - MAX_SHOWN)} more. A longer search narrows them.`}
      </p>
    </section>
  );
}
