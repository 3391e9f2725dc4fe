import { listPresets } from "../../src/index.ts";
import { PRESETS } from "../../src/presets.ts";
import { capitalised } from "../../src/report/layout.ts";
import type { Rules } from "../../src/rules/schema.ts";
import { inLanguage } from "../../src/scenario/fields.ts";
import { readLayer } from "../../src/scenario/layer.ts";
import { element } from "./dom.ts";

/** The presets, grouped by folder. One with no `name` of its own is an overlay or a fragment, and is left out. */
export async function presetGroups(): Promise<HTMLOptGroupElement[]> {
  const groups = new Map<string, HTMLOptGroupElement>();
  for (const { name, summary } of await listPresets()) {
    const { data } = await readLayer(name, (await PRESETS.get(name)?.()) ?? "");
    const label = inLanguage(data.name as Rules["name"], "en");
    if (label === undefined) continue;
    const [folder] = name.split("/");
    const group = groups.get(folder) ?? element("optgroup", { label: capitalised(folder) });
    group.append(element("option", { value: name, title: summary }, label));
    groups.set(folder, group);
  }
  return [...groups.values()];
}
