import { Hook } from "../rules/hooks";
import { faceBossAtDusk } from "./boss";
import { finishJourney } from "./metrics";
import { restoreJourney } from "./restore";
import { mayEnd, startJourney, tickJourney } from "./tick";

export function journeyHook<T>(hook: Hook): bool {
  if (hook === Hook.Start) startJourney();
  else if (hook === Hook.Tick) tickJourney<T>();
  else if (hook === Hook.MayEnd) return mayEnd();
  else if (hook === Hook.Ending) return faceBossAtDusk<T>();
  else if (hook === Hook.Finish) finishJourney();
  else if (hook === Hook.Restore) return !restoreJourney();
  return false;
}
