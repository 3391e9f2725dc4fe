// What the bundled presets are, read from their own texts.

import type { Rules } from "../../../src/page/scenario.ts";
import { inLanguage, type Layer, OFFERED, readLayer, summaryOf } from "../../../src/page/scenario.ts";
import { presetText } from "./draft.ts";

export interface Entry {
  layer: Layer;
  /** Only a scenario has one. A preset without is an overlay, or a part of others. */
  title?: string;
  summary: string;
}

/** The presets in a folder such as "journey/". */
export function presetsUnder(folder: string): Promise<Entry[]> {
  const names = OFFERED.filter((name) => name.startsWith(folder));
  return Promise.all(
    names.map(async (name) => {
      const text = (await presetText(name)) ?? "";
      const layer = await readLayer(name, text);
      return { layer, title: inLanguage(layer.data.name as Rules["name"], "en"), summary: summaryOf(text) };
    }),
  );
}
