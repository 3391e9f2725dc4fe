// Tells the core what an incident of a large kind will read as it starts and ends. No result depends on it.
import type { Address } from "../compiler/ir/image.ts";
import { type FormulaName, formulaOf } from "../compiler/ir/incidents.ts";
import { DROPPED, type IncidentSymbol } from "../compiler/ir/symbols.ts";
import { Uses } from "../compiler/passes/uses.ts";
import { Incident, KEY_BYTES, Parameter, Prefetch, Program, Stream } from "../generated/layout.ts";
import type { Compilation } from "./compilation.ts";

/** From about this many, a kind's records no longer stay in a core's own cache. */
const MANY_ENTITIES = 2000;

/** Call it once every stream has been opened. */
export function layOutPrefetches(compilation: Compilation): void {
  const { memory, symbols } = compilation;
  for (const incident of symbols.incidents.values()) {
    if (incident === DROPPED || incident.kind.entities.length < MANY_ENTITIES) continue;
    const readAtStart = prefetchesFor(compilation, incident, ["duration", "cooldown", "onStart", "whileActive"]);
    const readAtEnd = prefetchesFor(compilation, incident, ["whileActive", "onResolve"]);
    incident.record.assign(Incident, { readAtStart, readAtEnd });
    if (readAtStart || readAtEnd) memory.program.assign(Program, { prefetches: true });
  }
}

/** The parameters that these formulas change and the streams that they draw from, of the incident's own kind. */
function prefetchesFor(compilation: Compilation, incident: IncidentSymbol, names: FormulaName[]): Address | undefined {
  const { memory, manifest } = compilation;
  const { kind } = incident;
  const functions = names
    .map((name) => formulaOf(incident, name))
    .filter((formula) => formula !== 0)
    .map((formula) => compilation.functionAt(formula));
  const parameters = [...new Uses(functions).written]
    .filter((cell) => cell.kind === kind)
    .flatMap((cell) => manifest.parameters.get(cell) ?? [])
    .map((list) => ({ first: list.item(0), size: Parameter.size }));
  const streams = functions
    .flatMap((user) => memory.streamsOf.get(user) ?? [])
    .filter(({ count }) => count === kind.entities.length)
    .flatMap(({ first, keys, words, step }) => [
      { first, size: Stream.size },
      { first: keys, size: KEY_BYTES },
      { first: words, size: step },
    ]);
  const all = [...parameters, ...streams];
  return all.length > 0 ? memory.tables.list(Prefetch, all) : undefined;
}
