import { Hook } from "../rules/hooks";
import { recordCategory, weighCategories } from "./categories";
import { checkSolvency } from "./dangers";
import { finishNation } from "./score";
import { recordSignedNeeds } from "./sectors";
import { startNation, tickNation } from "./tick";

export function nationHook<T>(hook: Hook, index: i32): bool {
  if (hook === Hook.Start) startNation();
  else if (hook === Hook.Tick) tickNation<T>();
  else if (hook === Hook.WeighCards) weighCategories();
  else if (hook === Hook.CardPlayed) recordCategory(index);
  else if (hook === Hook.DecisionMade) recordSignedNeeds(index);
  else if (hook === Hook.Settle) checkSolvency();
  else if (hook === Hook.Finish) finishNation();
  return false;
}
