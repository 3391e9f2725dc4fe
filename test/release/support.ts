import { parse, stringify } from "smol-toml";
import { isTable } from "../../src/scenario/data.ts";
import outlines from "../../web/workbench/draft/outlines-0.1.0.json";

/** The presets with the values that they had in 0.1.0. The outlines of the cards lack theirs. */
export const RELEASED = Object.fromEntries(Object.entries(outlines).filter(([name]) => !name.includes("/cards/")));

const reversed = (table) =>
  Object.fromEntries(
    Object.entries(table)
      .reverse()
      .map(([key, value]) => [key, isTable(value) ? reversed(value) : value]),
  );

/** The preset in the opposite order, with other comments and layout, and with these values by path. */
export function rewritten(text, retuned = {}) {
  const data = parse(text);
  for (const [path, value] of Object.entries(retuned)) {
    const keys = path.split(".");
    const table = keys.slice(0, -1).reduce((outer, key) => (outer[key] ??= {}), data);
    if (value === undefined) delete table[keys.at(-1)];
    else table[keys.at(-1)] = value;
  }
  return `# Rewritten.\n${stringify(reversed(data)).replaceAll("\n[", "\n# A table.\n[")}\n`;
}
