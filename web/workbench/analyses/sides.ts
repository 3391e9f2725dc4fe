// The scenarios that a question names besides the one on show.
import { type Loaded, load, reload } from "../../../src/engine/load.ts";
import { refuseUnusedEntries } from "../../../src/engine/unused.ts";
import { PRESETS } from "../../../src/presets.ts";
import { readSource } from "../../../src/scenario/extends.ts";
import { type Layer, parseSetting, settingLayer } from "../../../src/scenario/layer.ts";
import { InputError } from "../../../src/scenario/problem.ts";
import { unknown } from "../../../src/scenario/suggest.ts";
import { presetsUnder } from "../draft/catalogue.ts";
import { type Draft, sourcesOf } from "../draft/draft.ts";
import type { Question } from "../draft/question.ts";
import { loadDraft } from "../state/loading.ts";

export const [CURRENT, UNEDITED] = ["current", "unedited"];

/** What Apply calls the overlay that holds tuning's answer, with a number after it from the second on. */
export const TUNED = "tuned";

/** To apply tuning's answer is an edit too. Left in, it would hide every edit of the numbers that it sets. */
export function unedited(draft: Draft): Draft {
  const isApplied = (name: string): boolean =>
    new RegExp(`^${TUNED}(-\\d+)?\\.toml$`).test(name) && (!draft.disk || Object.hasOwn(draft.added ?? {}, name));
  return { ...draft, edits: {}, overlays: draft.overlays.filter((name) => !isApplied(name)) };
}

/** The model's bundled scenarios, and the opened files that this one is not made of. */
export async function othersOf({ document, layers }: Loaded, draft: Draft): Promise<[name: string, title: string][]> {
  const presets = await presetsUnder(`${document.model}/`);
  const spare = Object.keys(draft.files).filter((file) => layers.every(({ name }) => name !== file));
  return [
    ...spare.map((name): [string, string] => [name, name]),
    ...presets.flatMap(({ layer, title }): [string, string][] => (title ? [[layer.name, title]] : [])),
  ];
}

function checkName(name: string, draft: Draft, others: string[] = []): void {
  const names = [...others, ...PRESETS.keys(), ...Object.keys(draft.files)];
  if (!names.includes(name)) throw new InputError({ message: unknown("scenario", name, names) });
}

/** A preset is taken as it comes, whatever has been edited in the page. */
export async function loadNamed(name: string, loaded: Loaded, draft: Draft): Promise<Loaded> {
  checkName(name, draft, [CURRENT, UNEDITED]);
  if (name === CURRENT) return loaded;
  if (name === UNEDITED) return loadDraft(unedited(draft));
  return load(name, sourcesOf(PRESETS.has(name) ? { ...draft, edits: {} } : draft));
}

/** A change is `path=value`, or the name of an overlay. */
async function layersOfChange(change: string, draft: Draft): Promise<Layer[]> {
  if (!change.includes("=")) {
    checkName(change, draft);
    return readSource(change, sourcesOf(draft));
  }
  const [path, value] = parseSetting(change);
  if (/^run\.(seed|runs)$/.test(path))
    throw new InputError({ key: path, message: "both sides play the same runs; use Runs or Seed" });
  return [settingLayer(path, value, change)];
}

export async function loadSides(
  { a = CURRENT, b = CURRENT, change = [] }: Question,
  loaded: Loaded,
  draft: Draft,
): Promise<[Loaded, Loaded]> {
  const [first, second] = await Promise.all([a, b].map((name) => loadNamed(name, loaded, draft)));
  const layers = await Promise.all(change.map((one) => layersOfChange(one, draft)));
  // As on the command line, settings override overlays.
  const ordered = layers.flat().sort((x, y) => Number(x.text === undefined) - Number(y.text === undefined));
  const changed = change.length > 0 ? await reload(second, ordered) : second;
  await refuseUnusedEntries([changed]);
  return [first, changed];
}
