// What the conflict's replay view uses.

export { DisplayNames } from "../models/conflict/display-names.ts";
export { forceTable, rosterOf } from "../models/conflict/roster.ts";
export type { Conflict } from "../models/conflict/schema.ts";
