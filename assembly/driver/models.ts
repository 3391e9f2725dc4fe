// The registry: the only file outside a model's folder that names it.
import { conflictHook } from "../conflict/hooks";
import { journeyHook } from "../journey/hooks";
import { nationHook } from "../nation/hooks";
import { Hook } from "../rules/hooks";
import { model } from "../run/host";
import { Silent, Traced } from "../run/trace";

/** The world model is the shared rules alone, so it has no hooks. */
export enum Model {
  World,
  Journey,
  Conflict,
  Nation,
}

/** A class, so that the rules can take it as a type parameter. Once inlined, a call leaves only its own hook's code. */
export class Hooks {
  @inline
  call<T>(hook: Hook, index: i32 = 0, entity: i32 = 0, value: f64 = 0, cause: i32 = 0): bool {
    if (model === Model.Journey) return inline.always(journeyHook<T>(hook));
    if (model === Model.Conflict) return inline.always(conflictHook<T>(hook, index, entity, value, cause));
    if (model === Model.Nation) return inline.always(nationHook<T>(hook, index));
    return false;
  }
}

export const hooks = changetype<Hooks>(0);

export function writeModel(field: i32, entity: i32, value: f64, cause: i32): void {
  hooks.call<Silent>(Hook.Write, field, entity, value, cause);
}

export function writeModelTraced(field: i32, entity: i32, value: f64, cause: i32): void {
  hooks.call<Traced>(Hook.Write, field, entity, value, cause);
}

/** False if the saved values contradict each other. */
export function restoreModel(): bool {
  return !hooks.call<Silent>(Hook.Restore);
}
