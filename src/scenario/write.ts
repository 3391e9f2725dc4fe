import { stringify } from "smol-toml";

/** As it would stand after `=` in TOML. */
export function valueText(value: unknown): string {
  return stringify({ value }).trimEnd().slice("value = ".length);
}
