// The scenarios that a request names besides the one on show.
import { InputError, isSheetName, type Loaded, load, PRESETS, unknown } from "../../../src/page/scenario.ts";
import { presetsUnder } from "../draft/catalogue.ts";
import { type Draft, sourcesOf } from "../draft/draft.ts";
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
  const spare = Object.keys(draft.files).filter(
    (file) => !isSheetName(file) && layers.every(({ name }) => name !== file),
  );
  return [
    ...spare.map((name): [string, string] => [name, name]),
    ...presets.flatMap(({ layer, title }): [string, string][] => (title ? [[layer.name, title]] : [])),
  ];
}

/** A preset is taken as it comes, whatever has been edited in the page. */
export async function loadNamed(name: string, loaded: Loaded, draft: Draft): Promise<Loaded> {
  const names = [CURRENT, UNEDITED, ...PRESETS.keys(), ...Object.keys(draft.files)];
  if (!names.includes(name)) throw new InputError({ message: unknown("scenario", name, names) });
  if (name === CURRENT) return loaded;
  if (name === UNEDITED) return loadDraft(unedited(draft));
  return load(name, sourcesOf(PRESETS.has(name) ? { ...draft, edits: {} } : draft));
}
