// What the conflict's replay view uses.
export { forceTable, rosterOf } from "../models/conflict/roster.ts";
export type { Conflict } from "../models/conflict/schema.ts";
export { Words } from "../models/conflict/words.ts";
