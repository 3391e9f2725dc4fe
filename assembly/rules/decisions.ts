import { program } from "../run/program";
import { Note, record } from "../run/trace";
import { evaluate, Formula } from "./formula";
import { runList } from "./requests";

@unmanaged
export class Decision {
  when: Formula;
  /** Its statements, then the clamping of each number that it sets. */
  answer: Formula;
}

export function makeDecisions<T>(): void {
  const decisions = program.decisions;
  for (let i = 0; i < decisions.length; i++) {
    const decision = decisions.at(i);
    if (decision.when && evaluate(decision.when, 0) === 0) continue;
    record<T>(Note.DecisionMade, i, 0, 0, 0);
    runList<T>(decision.answer, 0);
  }
}
