// What the nation's replay view uses.
export { effectsOf } from "../models/nation/chronicle.ts";
export { DANGER_LINES, withPronoun } from "../models/nation/display.ts";
export { isRate, SECTORS, TAXES } from "../models/nation/ids.ts";
export type { Nation } from "../models/nation/schema.ts";
