// What the journey's replay view uses.
export type { Journey } from "../models/journey/schema.ts";
