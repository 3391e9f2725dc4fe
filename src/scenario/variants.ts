// `[variants.ID]`: overlays that a scenario holds itself.
import { isTable, type Table } from "./data.ts";
import type { Layer } from "./layer.ts";

/** The scenario with no variant applied. */
export const BASE = "base";

export const NO_VARIANTS = "the scenario has none; add a table such as [variants.hard]";

export function variantsIn({ variants }: Table): [id: string, overlay: Table][] {
  return Object.entries(isTable(variants) ? variants : {}).filter((entry): entry is [string, Table] =>
    isTable(entry[1]),
  );
}

/** In the order in which they are written. */
export function variantIds(layers: readonly Layer[]): string[] {
  return [...new Set(layers.flatMap(({ data, variant }) => (variant ? [] : variantsIn(data).map(([id]) => id))))];
}

/** One variant's table, as a layer that still knows its place in the text. */
export function variantLayer({ name, text, outline }: Layer, id: string, data: Table): Layer {
  return { name, text, outline, data, within: ["variants", id] };
}

/** Lays this variant over the files and under the settings, in place of any laid before. */
export function withVariant(layers: readonly Layer[], id: string | undefined): Layer[] {
  const own = layers.filter(({ variant, cells }) => !variant && !cells);
  const laid = own.flatMap((layer) =>
    variantsIn(layer.data).flatMap(([other, data]) =>
      other === id ? (layer.expansions?.get(id) ?? variantLayer(layer, id, data)) : [],
    ),
  );
  const firstSetting = own.findIndex(({ text }) => text === undefined);
  const marked = laid.map((layer) => ({ ...layer, variant: id }));
  return own.toSpliced(firstSetting < 0 ? own.length : firstSetting, 0, ...marked);
}
