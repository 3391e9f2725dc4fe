import { List } from "../run/list";
import { run } from "../run/state";
import { Note, record } from "../run/trace";
import { evaluate, Formula } from "./formula";
import { Hook } from "./hooks";
import { program } from "./program";
import { runList } from "./requests";

@unmanaged
export class Decision {
  when: Formula;
  /** Its statements, then the clamping of each number that it sets. */
  answer: Formula;
  /** For a person: one copies each number into its setting, and the other writes the settings back. */
  offer: Formula;
  accept: Formula;
  settings: List<Setting>;
}

@unmanaged
export class Setting {
  /** NaN leaves the number as it stands. */
  value: f64;
  low: f64;
  high: f64;
}

/** False if play has stopped at one. */
export function makeDecisions<T, H>(hooks: H, first: i32): bool {
  const decisions = program.decisions;
  for (let i = first; i < decisions.length; i++) {
    const decision = decisions.at(i);
    if (decision.when && evaluate(decision.when, 0) === 0) continue;
    if (run.skipsDecisions) continue;
    // One that sets nothing has nothing to ask.
    if (run.played && decision.settings.length > 0) {
      run.nextDecision = i + 1;
      return false;
    }
    decide<T, H>(hooks, i, decision.answer);
  }
  return true;
}

export function decide<T, H>(hooks: H, index: i32, how: Formula): void {
  record<T>(Note.DecisionMade, index, 0, 0, 0);
  hooks.call<T>(Hook.DecisionMade, index);
  runList<T>(how, 0);
}
