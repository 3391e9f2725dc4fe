import { startRun } from "./driver/lifecycle";
import { playTask } from "./driver/tasks";
import { Task } from "./run/checkpoint";
import { Traced } from "./run/trace";

// For the host.
export { collectRun, runChunk } from "./driver/batch";
export { abandonRun, drawInputs, finishRun } from "./driver/lifecycle";
// For compiled formulas.
export { restoreModel, writeModel, writeModelTraced } from "./driver/models";
export { applyTimedSilently, drainSilently, finishTickSilently, startDelayedSilently } from "./driver/phases";
export { answerTraced, playSilently, resumeTraced } from "./driver/play";
export { lastReply, performAttempt } from "./driver/tasks";
export { cos, exp, log, modulo, power, sin } from "./maths";
export { exponential, lognormal, normal, triangular } from "./random/continuous";
export { explodingDice, keptDice } from "./random/dice";
export { binomial, dice, pick, poisson } from "./random/discrete";
export { rollAndLookAhead } from "./random/rolls";
export { readWord, refill, refillBlock } from "./random/stream";
export { fillCrowdTape, fillRunTape } from "./random/tapes";
export { takeBranch } from "./rules/branches";
export { dealCard } from "./rules/cards";
export { choose } from "./rules/choices";
export { offerEnding } from "./rules/endings";
export { expectedScore } from "./rules/expectation";
export { offerIncident } from "./rules/incidents";
export { distance } from "./rules/links";
export { baseOf, holdModifier, modifyFor, setBase } from "./rules/parameters";
export { catchUp, removeAfterList, removeEntity, removeEntityTraced, spawnEntity } from "./rules/populations";
export { noteEnd, prefetchEnds } from "./rules/prefetching";
export { requestResolve, requestStart, requestStartIn } from "./rules/requests";
export { beginPlace, listOutcomes, placeValue, placeValues, placeWord, reachPlace } from "./rules/solving";
export { setStock } from "./rules/stock";
export { interpolate, lookup } from "./rules/tables";
export { spreadOver } from "./rules/timed";
export {
  trialBinomial,
  trialChance,
  trialCompare,
  trialDice,
  trialExplodingDice,
  trialKeptDice,
  trialPick,
  trialPoisson,
  trialStatement,
  trialUniform,
  trialValue,
  trialValues,
} from "./rules/trial";
export { sortTurns } from "./rules/turns";
export { countUsage } from "./rules/usage";
export { failAt } from "./run/fault";

export function startTraced(index: u32): void {
  startRun<Traced>(index);
}

export function tickTraced(): void {
  playTask(Task.Tick, true);
}
