import { startRun } from "./run/lifecycle";
import { tick } from "./run/tick";
import { Traced } from "./run/trace";

// For compiled formulas.
export { restoreModel, writeModel, writeModelTraced } from "./models";
export { exponential, lognormal, normal, triangular } from "./random/continuous";
export { binomial, dice, pick, poisson } from "./random/discrete";
export { rollAndLookAhead } from "./random/rolls";
export { refill, windowsGenerated } from "./random/stream";
export { dealCard } from "./rules/cards";
export { offerEnding } from "./rules/endings";
export { expectedScore } from "./rules/expectation";
export { offerIncident } from "./rules/incidents";
export { cos, exp, log, modulo, power, sin } from "./rules/maths";
export { baseOf, holdModifier, modifyFor, setBase } from "./rules/parameters";
export { requestResolve, requestStart, requestStartIn } from "./rules/requests";
export { setStock } from "./rules/stock";
export { interpolate, lookup } from "./rules/tables";
export { spreadOver } from "./rules/timed";
export {
  trialBinomial,
  trialChance,
  trialCompare,
  trialDice,
  trialPick,
  trialPoisson,
  trialStatement,
  trialUniform,
  trialValue,
  trialValues,
} from "./rules/trial";
// For the host.
export { collectRun, runChunk } from "./run/batch";
export { failAt } from "./run/fault";
export { abandonRun, drawInputs, finishRun, takeBranch } from "./run/lifecycle";
export { answerTraced, playSilently, resumeTraced } from "./run/play";

export function startTraced(index: u32): void {
  startRun<Traced>(index);
}

export function tickTraced(): void {
  tick<Traced>();
}
