// The library in a browser. Node's entry, in node/, exports the same names.
import { createLab } from "./lab.ts";
import { PRESET_SHEETS, PRESETS } from "./presets.ts";
import { host } from "./workers.ts";

export * from "./exports.ts";

export const {
  loadScenario,
  run,
  check,
  replay,
  compare,
  sweep,
  sensitivity,
  deck,
  ladder,
  tune,
  solve,
  play,
  project,
  advise,
} = createLab(host, {
  presets: PRESETS,
  sheets: PRESET_SHEETS,
  readFile: () => Promise.reject(new Error("a browser has no files; pass readFile, or the text itself")),
});
