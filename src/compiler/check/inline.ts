// A function, or a kind's formula, is checked again at each place that uses it, so the IR has no calls of them.
import { dotted } from "../../scenario/data.ts";
import { LIMITS } from "../../scenario/limits.ts";
import { FALSE } from "../ir/build.ts";
import type { Node } from "../ir/nodes.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Checker, Frame } from "./checker.ts";

export interface Use {
  /** What is used, by identity, and its name. */
  definition: object;
  name: string;
  at: number;
  /** From `checker.nextPlace`. The labels of the draws inside start with it, so each place draws afresh. */
  label: string;
}

/** Builds a body that is written elsewhere. No `break` or `return` inside reaches the place that uses it. */
export function inline(checker: Checker, use: Use, build: () => Node, changes: Partial<Frame> = {}): Node {
  const { uses } = checker.frame;
  const first = uses.findIndex(({ definition }) => definition === use.definition);
  if (first >= 0) {
    const cycle = uses.slice(first).map(({ name }) => name);
    // Each member of a circle would find it again.
    const key = cycle.toSorted().join();
    if (checker.unit.mistakes.has(key)) return FALSE;
    checker.unit.mistakes.add(key);
    throw new FormulaError(explainRecursion([...cycle, use.name]), use.at);
  }
  if (uses.length >= LIMITS.nesting || checker.depth > LIMITS.formulaDepth)
    throw new FormulaError(
      `functions and formulas may use each other ${LIMITS.nesting} deep, through ${LIMITS.formulaDepth} operators and blocks`,
      use.at,
    );
  // Each level may double the size. The limit is reported for the whole list.
  if (checker.size > LIMITS.operations) return FALSE;

  const frame: Partial<Frame> = {
    listLabel: () => use.label,
    labelCounts: new Map(),
    uses: [...uses, use],
    usedAt: checker.frame.usedAt ?? (checker.sitePath && dotted(checker.sitePath)),
    loop: undefined,
    returns: undefined,
    ...changes,
  };
  const { entered, lets } = checker;
  try {
    return checker.within(frame, build);
  } finally {
    checker.entered = entered;
    checker.lets = lets;
  }
}

export function explainRecursion(cycle: readonly string[]): string {
  return `"${cycle[0]}" uses itself (${cycle.join(" -> ")}), and recursion is not allowed; use a loop, or a var`;
}
