// The library in Node.
import { createLab } from "../lab.ts";
import { sources } from "./files.ts";
import { host } from "./threads.ts";

export * from "../exports.ts";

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
} = createLab(host, sources);
