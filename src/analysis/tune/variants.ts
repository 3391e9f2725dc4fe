// An overlay lies under a variant, so a number that a variant sets can be tuned only in the variant's own table.
import { type Loaded, reload } from "../../engine/load.ts";
import { dotted, isTable, isWithin, leaves } from "../../scenario/data.ts";
import type { Layer } from "../../scenario/layer.ts";
import { originOf } from "../../scenario/locate.ts";
import { canonicalPath } from "../../scenario/merge.ts";

const IN_VARIANT = /^variants\.([^.]+)\./;

/** The path as the scenario that it moves has it. */
export const localPath = (path: string): string => path.replace(IN_VARIANT, "");

function sets({ data }: Layer, path: string): boolean {
  const canonical = canonicalPath(path);
  return leaves(data).some(
    ([keys, value]) => !isTable(value) && isWithin(canonical, canonicalPath(dotted(keys).replace(/^uncertain\./, ""))),
  );
}

const isSetByVariant = ({ layers }: Loaded, path: string): boolean =>
  layers.some((layer) => layer.variant && sets(layer, path));

/**
 * Where the overlay writes the number that this key of `[tune]` names. A variant keeps a number of its own, unless the
 * range is its own too, or it is tuned alone.
 */
export function pathOfRange(loaded: Loaded, key: string, all: readonly Loaded[]): string | undefined {
  if (!isSetByVariant(loaded, key)) return key;
  const isOwn =
    originOf(["tune", key], loaded.layers)?.layer.variant || all.every((one) => one.variant === loaded.variant);
  return isOwn ? `variants.${loaded.variant}.${key}` : undefined;
}

/** Whether an overlay that writes this path moves a number of this scenario. */
export function reaches(path: string, loaded: Loaded): boolean {
  const variant = IN_VARIANT.exec(path)?.[1];
  return variant === undefined ? !isSetByVariant(loaded, path) : variant === loaded.variant;
}

/** As `--with` would apply it. The overlay stands in for any setting of these paths. */
export function withAnswer(loaded: Loaded, overlay: Layer, paths: readonly string[]): Promise<Loaded> {
  if (!loaded.layers.some(({ variant }) => variant)) return reload(loaded, [overlay]);
  const isSetting = ({ text, variant }: Layer): boolean => text === undefined && !variant;
  const settings = loaded.layers.filter(
    (layer) => isSetting(layer) && !paths.some((path) => sets(layer, localPath(path))),
  );
  return reload({ ...loaded, layers: loaded.layers.filter((layer) => !isSetting(layer)) }, [overlay, ...settings]);
}
