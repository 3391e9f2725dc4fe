// The core can spread or modify only a value that some statement does, so any other needs a statement that never runs.
import { type Cell, isWritable } from "../compiler/ir/symbols.ts";
import type { Loaded } from "../engine/load.ts";
import { build } from "../engine/recipe.ts";
import { listOf } from "../scenario/script.ts";

export interface Target {
  name: string;
  cell: Cell;
  timing: "over" | "for";
}

/** The same scenario, with the same runs, compiled again if it lacks the records for one of these. */
export function withTargets(loaded: Loaded, targets: readonly Target[]): Loaded {
  const { document, model, compiled } = loaded;
  const missing = targets.filter(({ cell, timing }) =>
    timing === "over"
      ? isWritable(cell) && !compiled.manifest.spreadables.has(cell)
      : cell.role.type === "parameter" && !compiled.manifest.parameters.has(cell),
  );
  if (missing.length === 0) return loaded;

  const statements = new Set(missing.map(({ name, timing }) => `${name} += 0 ${timing} 1 if 0`));
  const extended = {
    ...document,
    rules: { ...document.rules, start: [...listOf(document.rules.start), ...statements] },
  };
  return { ...loaded, document: extended, compiled: build(extended, model).compiled ?? compiled };
}
