import { PROGRAM_ADDRESS, Program } from "../../src/generated/layout.ts";
import { lab, loaded, refusal, world } from "../support/lab.ts";

const filesOf = (files) => async (path) => files[path] ?? Promise.reject(new Error("no such file"));

/** A world from its body, beside these files. A text alone is units.csv. */
export function loadWith(body, files, options) {
  const readFile = filesOf(typeof files === "string" ? { "units.csv": files } : files);
  return lab.loadScenario(world(body), { readFile, ...options });
}

export function refusalWith(body, files, options) {
  const readFile = filesOf(typeof files === "string" ? { "units.csv": files } : files);
  return refusal(world(body), { readFile, ...options });
}

/** What every run of this world copies as it starts. */
export async function stateBytes(body) {
  const { segments } = (await loaded(world(body))).compiled.placement;
  const { bytes } = segments.find(({ address }) => address === PROGRAM_ADDRESS);
  return new DataView(bytes.buffer).getInt32(Program.fields.stateBytes.offset, true);
}

export const UNITS = `
[run]
max_ticks = 3
[kinds.unit]
from = "./units.csv"
ignore = ["notes"]
params = { cost = 5, crit_chance = 0 }
vars = { hp = { start = 1, min = 0 } }
tick = ["hp -= dice(1, 6) if chance(crit_chance)"]
`;
