// The registry: the only host file outside a model's folder that names it.
import type { Model } from "../rules/model.ts";
import { journey } from "./journey/index.ts";
import { world } from "./world/index.ts";

export const MODELS: ReadonlyMap<string, Model> = new Map<string, Model>([
  ["journey", journey],
  ["world", world],
]);
