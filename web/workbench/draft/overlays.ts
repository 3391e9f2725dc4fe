// Ticking an overlay on or off. Alternatives, such as two strategies, replace each other.
import { own } from "../../../src/page/helpers.ts";
import type { Layer } from "../../../src/page/scenario.ts";
import { dotted, leaves, PRESETS, withValue } from "../../../src/page/scenario.ts";
import { type Entry, presetsUnder } from "./catalogue.ts";
import { type Draft, layersOf, parentsOf, withText } from "./draft.ts";

export async function overlaysFor(model: string): Promise<Entry[]> {
  return (await Promise.all(["strategies", "overlays"].map((folder) => presetsUnder(`${model}/${folder}/`)))).flat();
}

const isStrategy = ({ name }: Layer): boolean => /^\w+\/strategies\//.test(name);

function keysOf({ data: { format, model, ...data } }: Layer): string[] {
  return leaves(data).map(([path]) => dotted(path));
}

/** Two overlays are alternatives if both are strategies, or if either would overwrite most of the other. */
export function areAlternatives(a: Layer, b: Layer): boolean {
  if (isStrategy(a) && isStrategy(b)) return true;
  const [ours, theirs] = [keysOf(a), keysOf(b)];
  return 2 * ours.filter((key) => theirs.includes(key)).length > Math.min(ours.length, theirs.length);
}

export async function withOverlay(draft: Draft, name: string, offered: readonly Entry[]): Promise<Draft> {
  const chosen = offered.find(({ layer }) => layer.name === name)?.layer;
  const rivals = offered.filter(({ layer }) => chosen && layer !== chosen && areAlternatives(layer, chosen));
  const swapped = await replace(
    draft,
    rivals.map(({ layer }) => layer.name),
    [name],
  );
  const isIn = (await layersOf(swapped)).some((layer) => layer.name === name);
  return isIn ? swapped : { ...swapped, overlays: [...swapped.overlays, name] };
}

export function withoutOverlay(draft: Draft, name: string): Promise<Draft> {
  return replace(draft, [name], []);
}

/** An inherited overlay cannot be undone from above, so it is replaced in the `extends` that names it. */
async function replace(draft: Draft, outgoing: readonly string[], incoming: readonly string[]): Promise<Draft> {
  const swap = (names: readonly string[]): string[] => [
    ...new Set(names.flatMap((name) => (outgoing.includes(name) ? incoming : [name]))),
  ];
  let next: Draft = { ...draft, overlays: swap(draft.overlays) };
  // One that cannot be read can still be ticked off.
  const isDropped = incoming.length === 0 && next.overlays.length < draft.overlays.length;
  for (const layer of await (isDropped ? layersOf(next).catch(() => []) : layersOf(draft))) {
    if (!parentsOf(layer).some((parent) => outgoing.includes(parent))) continue;
    const parents = swap(parentsOf(layer));
    const isUntouched = PRESETS.has(layer.name) && own(draft.edits, layer.name) === undefined;
    const sibling = layer.name === draft.main && isUntouched ? await presetOf(parents, layer.name) : undefined;
    next = sibling
      ? { ...next, main: sibling }
      : withText(next, layer.name, await withValue(layer.name, layer.text ?? "", ["extends"], parents));
  }
  return next;
}

/** The bundled scenario that is made of just these, which has the name and the gates to suit them. */
async function presetOf(parents: readonly string[], neighbour: string): Promise<string | undefined> {
  const scenarios = (await presetsUnder(`${neighbour.split("/")[0]}/`)).filter(({ title }) => title !== undefined);
  const isMadeOf = ({ layer }: Entry): boolean =>
    parents.length === 1 ? layer.name === parents[0] : `${parentsOf(layer)}` === `${parents}`;
  return scenarios.find(isMadeOf)?.layer.name;
}
