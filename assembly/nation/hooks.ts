import { Hook } from "../rules/hooks";
import { run } from "../run/state";
import { recordCategory, weighCategories } from "./categories";
import { checkSolvency, hasFallen } from "./dangers";
import { finishNation } from "./score";
import { recordSignedNeeds } from "./sectors";
import { nation } from "./state";
import { startNation, tickNation } from "./tick";

export function nationHook<T>(hook: Hook, index: i32): bool {
  if (hook === Hook.Start) startNation();
  else if (hook === Hook.Tick) tickNation<T>();
  else if (hook === Hook.WeighCards) weighCategories();
  else if (hook === Hook.CardPlayed) recordCategory(index);
  else if (hook === Hook.DecisionMade) recordSignedNeeds(index);
  else if (hook === Hook.Settle) checkSolvency();
  else if (hook === Hook.MayEnd) return hasFallen() || run.ticks >= nation.term.days;
  else if (hook === Hook.Finish) finishNation();
  return false;
}
