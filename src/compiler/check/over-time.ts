// `first`, `at`, `peak` and `trough`: formulas of a finished run whose arguments are read as it plays.
import { type Local, type Node, walk } from "../ir/nodes.ts";
import { Stage } from "../ir/symbols.ts";
import type { Call } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Checker } from "./checker.ts";

export interface Watch {
  name: "first" | "at" | "peak" | "trough";
  args: Node[];
  /** Of those around the call, the entity that its arguments read. Each such entity then has its own result. */
  entity?: Node;
  /** The numbers from around the call that they read. */
  numbers: Local[];
  at: number;
}

/** The locals and the `self` that these nodes use and do not declare. */
export function freeIn(nodes: readonly Node[]): Node[] {
  const [used, declared] = [new Map<Local | "self", Node>(), new Set<Local | "self">()];
  for (const root of nodes) {
    walk(root, (node) => {
      if (node.op === "get" || node.op === "self") used.set(node.op === "get" ? node.local : "self", node);
      if (node.op === "let") declared.add(node.local);
      if ("entity" in node) declared.add(node.entity);
    });
  }
  return [...used].flatMap(([key, node]) => (declared.has(key) ? [] : [node]));
}

/** `peak(hero, hp)` has the shape of `highest(hero, hp)`. */
export function refuseKind({ symbols }: Checker, { name, args: [kind, ...rest] }: Call): void {
  if (name === "at" || rest.length === 0 || kind.type !== "name" || !symbols.kinds.has(kind.name)) return;
  const inner = name === "first" ? `count(${kind.name}, ...) > 0` : `total(${kind.name}, ...)`;
  throw new FormulaError(
    `${name} covers ticks, not entities; write ${name}(${inner}), or total(${kind.name}, ${name}(...))`,
    kind.at,
  );
}

function checkTicks({ args: [ticks, value] }: Call): void {
  if (ticks.type !== "number" && value.type === "number")
    throw new FormulaError(`the number of ticks comes first; write at(${value.value}, ...)`, ticks.at);
  if (ticks.type === "number" && !(Number.isInteger(ticks.value) && ticks.value >= 0))
    throw new FormulaError("at counts whole ticks, from 0 for the start", ticks.at);
}

function checkWatch(checker: Checker, call: Call): Node {
  const name = call.name as Watch["name"];
  const { watch, stage } = checker;
  if (!watch)
    throw new FormulaError(`${name} works only in metrics and gates; in a rule, keep the value in a var`, call.at);
  if (stage !== Stage.Ended)
    throw new FormulaError(`${name} is known only once the run has ended, so keep this value in a var`, call.at);
  if (name === "at") checkTicks(call);

  // Here a name is the live value, and not the metric of that name.
  checker.stage = Stage.Playing;
  let args: Node[];
  try {
    args = checker.within({ special: undefined }, () =>
      call.args.map((arg) => (name === "first" ? checker.truth(arg) : checker.finite(arg))),
    );
  } finally {
    checker.stage = stage;
  }
  const free = freeIn(args);
  const entities = free.filter(({ type }) => typeof type === "object");
  if (entities.length > 1)
    throw new FormulaError(
      `${name} follows one entity at a time; keep the other's value in a var of this one`,
      call.at,
    );
  const numbers = free.flatMap((node) => (node.op === "get" && node !== entities[0] ? [node.local] : []));
  return watch({ name, args, entity: entities[0], numbers, at: call.at });
}

export const OVER_TIME: Record<string, (checker: Checker, call: Call) => Node> = {
  "first(condition)": checkWatch,
  "at(n, x)": checkWatch,
  "peak(x)": checkWatch,
  "trough(x)": checkWatch,
};
