import { Hook } from "../rules/hooks";
import { restoreConflict } from "./restore";
import { settleConflict, startConflict, tickConflict } from "./tick";
import { writeConflict } from "./writes";

export function conflictHook<T>(hook: Hook, index: i32, entity: i32, value: f64, cause: i32): bool {
  if (hook === Hook.Start) startConflict();
  else if (hook === Hook.Tick) tickConflict<T>();
  else if (hook === Hook.Settle) settleConflict<T>();
  else if (hook === Hook.Write) writeConflict<T>(index, entity, value, cause);
  else if (hook === Hook.Restore) restoreConflict();
  return hook === Hook.RunsIncidents;
}
