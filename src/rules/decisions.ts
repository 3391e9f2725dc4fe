import { clamp } from "../formula/functions/maths.ts";
import type { Routine } from "../formula/routine.ts";
import { parseTarget } from "../formula/statement.ts";
import { type Code, f64 } from "../formula/wasm/code.ts";
import type { Address } from "../formula/wasm/image.ts";
import { withTarget, write } from "../formula/writes.ts";
import { Decision } from "../generated/layout.ts";
import { type Path, sortedEntries } from "../scenario/data.ts";
import type { Compilation } from "./compilation.ts";

export function compileDecisions(compilation: Compilation): Address {
  const decisions = sortedEntries(compilation.document.decisions).map(([id, { when, sets, answer = [] }]) => {
    const path = ["decisions", id];
    const limits = sortedEntries(sets).map(([target, range]) =>
      compileLimit(compilation, [...path, "sets", target], target, range),
    );
    return {
      when: compilation.defineCondition({ path: [...path, "when"] }, when),
      answer: compilation.define({ path: [...path, "answer"] }, (routine) => [
        compilation.list(routine, routine.path, answer),
        limits.map((limit) => limit(routine)),
        f64.const(0),
      ]),
    };
  });
  return compilation.memory.tables.list(Decision, decisions);
}

/** A scripted answer is held to the same range that a person would be offered. */
function compileLimit(
  compilation: Compilation,
  path: Path,
  target: string,
  range: [number, number],
): (routine: Routine) => Code {
  const [low, high] = range.map((bound, index) => f64.load(compilation.slot([...path, index], bound).address));
  const build = (routine: Routine): Code =>
    withTarget(routine, parseTarget(target), (place) => write(routine, place, (value) => clamp(value, low, high)));
  return (routine) => routine.at(path, `${target} within [${range.join(", ")}]`, () => build(routine), []);
}
