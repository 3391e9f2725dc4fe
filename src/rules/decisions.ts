import { clamp } from "../formula/functions/maths.ts";
import type { Place, Routine } from "../formula/routine.ts";
import { parseTarget } from "../formula/statement.ts";
import { type Code, choose, F64, f64 } from "../formula/wasm/code.ts";
import type { Address } from "../formula/wasm/image.ts";
import { current, withTarget, write } from "../formula/writes.ts";
import { Decision, Setting } from "../generated/layout.ts";
import { type Path, sortedEntries } from "../scenario/data.ts";
import type { Compilation } from "./compilation.ts";

export function compileDecisions(compilation: Compilation): Address {
  const { document, memory } = compilation;
  const decisions = sortedEntries(document.decisions).map(([id, { when, sets, answer = [] }]) => {
    const path = ["decisions", id];
    const targets = sortedEntries(sets);
    const settings = memory.state.emptyList(targets.length, Setting.size);
    const compiled = targets.map(([target, range], index) =>
      compileSetting(compilation, [...path, "sets", target], target, range, settings.item(index, Setting.size)),
    );
    const forEach = (routine: Routine, part: keyof SettingCode): Code => [
      compiled.map((setting) => setting[part](routine)),
      f64.const(0),
    ];
    return {
      settings,
      when: compilation.defineCondition({ path: [...path, "when"] }, when),
      answer: compilation.define({ path: [...path, "answer"] }, (routine) => [
        compilation.list(routine, routine.path, answer),
        forEach(routine, "limit"),
      ]),
      offer: compilation.define({ path }, (routine) => forEach(routine, "offer")),
      accept: compilation.define({ path }, (routine) => forEach(routine, "accept")),
    };
  });
  return memory.tables.list(Decision, decisions);
}

type SettingCode = Record<"limit" | "offer" | "accept", (routine: Routine) => Code>;

/** A scripted answer is held to the same range that a person is offered. */
function compileSetting(
  compilation: Compilation,
  path: Path,
  target: string,
  range: [number, number],
  setting: Address,
): SettingCode {
  const field = (name: keyof typeof Setting.fields): Address => setting.plus(Setting.fields[name].offset);
  const [low, high] = (["low", "high"] as const).map((bound, index) =>
    f64.load(compilation.slot([...path, index], range[index], { address: field(bound) }).address),
  );
  const atTarget = (routine: Routine, body: (place: Place) => Code): Code =>
    routine.at(
      path,
      `${target} within [${range.join(", ")}]`,
      () => withTarget(routine, parseTarget(target), body),
      [],
    );
  const limited = (routine: Routine, update: (old: Code) => Code): Code =>
    atTarget(routine, (place) => {
      compilation.symbols.raised.add(place.cell);
      return write(routine, place, (old) => clamp(update(old), low, high));
    });
  const value = f64.load(field("value"));
  return {
    limit: (routine) => limited(routine, (old) => old),
    accept: (routine) => limited(routine, (old) => choose(F64, f64.eq(value, value), value, old)),
    offer: (routine) => [
      f64.store(field("value"), low),
      atTarget(routine, (place) => f64.store(field("value"), clamp(current(compilation, place), low, high))),
    ],
  };
}
