// What the core asks once a run has ended: whether the term was served, and which title it earned.
import {
  and,
  block,
  choose,
  compare,
  constant,
  declare,
  get,
  load,
  NOTHING,
  read,
  set,
} from "../../compiler/ir/build.ts";
import { type Local, make } from "../../compiler/ir/nodes.ts";
import { Stage } from "../../compiler/ir/symbols.ts";
import * as core from "../../generated/layout.ts";
import { type Compilation, enabledEntries } from "../../rules/compilation.ts";
import type { Nation } from "./schema.ts";
import { fieldsOf, type Layout } from "./tables.ts";

export function compileVerdict(compilation: Compilation<Nation>, { root }: Layout): void {
  const field = fieldsOf(core.Nation, root);
  const titles = enabledEntries(compilation.document.titles).map(([id, title], index) => {
    compilation.publish(
      `title.${id}`,
      root.plus(core.Nation.fields.title.offset),
      { type: "flag", equals: index },
      Stage.Ended,
    );
    const priority = read(compilation.slot(["titles", id, "priority"], title.priority ?? 0));
    return { index, priority, path: ["titles", id, "when"], condition: title.when ?? true };
  });

  const chooseTitle = compilation.define({ path: ["titles"], stage: Stage.Ended }, (checker) => {
    const [chosen, top]: Local[] = [{ type: "integer" }, { type: "number" }];
    const verdict = [constant(core.NationNote.Verdict, "integer"), get(chosen), constant(0, "integer")];
    const note = make("callCore", "void", [...verdict, load(field("score")), load(field("grade"))], { name: "note" });
    return block([
      declare(chosen, constant(-1, "integer")),
      declare(top, constant(-Infinity)),
      ...titles.map(({ index, priority, path, condition }) =>
        choose(
          and(compare(priority, ">", get(top)), checker.condition(path, condition)),
          block([set(chosen, constant(index, "integer")), set(top, priority)]),
        ),
      ),
      compilation.traced ? note : NOTHING,
      get(chosen),
    ]);
  });
  const hasFinishedTerm = compilation.defineCondition(
    { path: ["score"], stage: Stage.Ended },
    "ended(term_complete) or ended(timeout)",
  );
  root.assign(core.Nation, { chooseTitle, hasFinishedTerm });
}
