// What the core asks once a run has ended: whether the term was served, and which title it earned.
import { truthAt } from "../../formula/compile.ts";
import { Stage } from "../../formula/symbols.ts";
import { both, F64, f64, I32, i32, when } from "../../formula/wasm/code.ts";
import { callCore } from "../../formula/wasm/module.ts";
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
    const priority = f64.load(compilation.slot(["titles", id, "priority"], title.priority ?? 0).address);
    return { index, priority, path: ["titles", id, "when"], condition: title.when ?? true };
  });

  const chooseTitle = compilation.define({ path: ["titles"], stage: Stage.Ended }, (routine) => {
    const [chosen, top] = [routine.local(I32), routine.local(F64)];
    const note = [
      i32.const(core.NationNote.Verdict),
      chosen.get,
      i32.const(0),
      f64.load(field("score")),
      f64.load(field("grade")),
    ];
    return [
      chosen.set(i32.const(-1)),
      top.set(f64.const(-Infinity)),
      titles.map(({ index, priority, path, condition }) =>
        when(both(f64.gt(priority, top.get), truthAt(routine, path, condition)), [
          chosen.set(i32.const(index)),
          top.set(priority),
        ]),
      ),
      compilation.traced ? callCore("note", note) : [],
      f64.fromI32(chosen.get),
    ];
  });
  const hasFinishedTerm = compilation.defineCondition(
    { path: ["score"], stage: Stage.Ended },
    "ended(term_complete) or ended(timeout)",
  );
  root.assign(core.Nation, { chooseTitle, hasFinishedTerm });
}
