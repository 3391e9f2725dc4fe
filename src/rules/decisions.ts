import { withTarget } from "../compiler/check/assignments.ts";
import type { Checker } from "../compiler/check/checker.ts";
import type { Reference } from "../compiler/check/names.ts";
import { assign, base, block, clamp, load, orElse, read, store } from "../compiler/ir/build.ts";
import type { Address } from "../compiler/ir/image.ts";
import type { Node } from "../compiler/ir/nodes.ts";
import { parseTarget } from "../compiler/syntax/statement.ts";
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
    const forEach = (checker: Checker, part: keyof SettingSteps): Node =>
      block(compiled.map((steps) => steps[part](checker)));
    return {
      settings,
      when: compilation.defineCondition({ path: [...path, "when"] }, when),
      answer: compilation.define({ path: [...path, "answer"] }, (checker) =>
        block([compilation.list(checker, answer), forEach(checker, "limit")]),
      ),
      offer: compilation.define({ path }, (checker) => forEach(checker, "offer")),
      accept: compilation.define({ path }, (checker) => forEach(checker, "accept")),
    };
  });
  return memory.tables.list(Decision, decisions);
}

type SettingSteps = Record<"limit" | "offer" | "accept", (checker: Checker) => Node>;

/** A scripted answer is held to the same range that a person is offered. */
function compileSetting(
  compilation: Compilation,
  path: Path,
  target: string,
  range: [number, number],
  setting: Address,
): SettingSteps {
  const field = (name: keyof typeof Setting.fields): Address => setting.plus(Setting.fields[name].offset);
  const [low, high] = (["low", "high"] as const).map((bound, index) =>
    read(compilation.slot([...path, index], range[index], { address: field(bound) })),
  );
  const atTarget = (checker: Checker, build: (target: Reference) => Node): Node =>
    checker.site(path, `${target} within [${range.join(", ")}]`, () => withTarget(checker, parseTarget(target), build));
  const limited = (checker: Checker, update: (old: Node) => Node): Node =>
    atTarget(checker, ({ cell, entity }) => assign(cell, entity, clamp(update(base(cell, entity)), low, high)));
  return {
    limit: (checker) => limited(checker, (old) => old),
    accept: (checker) => limited(checker, (old) => orElse(load(field("value")), old)),
    offer: (checker) =>
      block([
        store(field("value"), low),
        atTarget(checker, ({ cell, entity }) => store(field("value"), clamp(base(cell, entity), low, high))),
      ]),
  };
}
