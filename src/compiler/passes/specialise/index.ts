// Rewrites a world's functions for the numbers that it has, and adds its tick loop.
import type { Steps } from "../../../common/slices.ts";
import { constant, NOTHING } from "../../ir/build.ts";
import type { Address } from "../../ir/image.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import type { Cell } from "../../ir/symbols.ts";
import { CHOICES } from "./choices.ts";
import { DRAWS } from "./draws.ts";
import { ENTITIES } from "./entities.ts";
import { Facts, type Given } from "./facts.ts";
import { FORMULAS } from "./formulas.ts";
import { ANYTHING } from "./intervals.ts";
import { REDUCTIONS } from "./reductions.ts";
import { inside, Rewriter, type Setting } from "./rewriter.ts";
import { numberAt, STATE } from "./state.ts";
import type { Survey } from "./survey.ts";
import { TickLoop, type TickPlan } from "./tick-loop.ts";
import { withoutUnused } from "./unused.ts";
import { intervalOf } from "./values.ts";

/** A value that the core gives a cell as a run starts. */
export interface Filled {
  cell: Cell;
  formula?: number;
  source?: Address;
}

export interface Subject {
  survey: Survey;
  given: Given;
  filled: readonly Filled[];
  plan: TickPlan;
  searches: boolean;
}

const RULES = { ...FORMULAS, ...STATE, ...DRAWS, ...ENTITIES, ...REDUCTIONS, ...CHOICES };
const MAX_READINGS = 40;
/** In nodes: how much the tick loop may grow, and all the other functions together. */
const ROOM = { loop: 12_000, others: 3000 };

/** The tick loop follows the functions. Undefined if what the cells can hold takes too long to settle. */
export function* specialise({
  survey,
  given,
  filled,
  plan,
  searches,
}: Subject): Steps<[IrFunction[], Facts] | undefined> {
  const facts = new Facts(given);
  const inlined = new Set<IrFunction>();
  const settingWith = (room: number): Setting => ({
    rules: RULES,
    facts,
    survey,
    searches,
    room,
    results: new Map(),
    inlined,
  });
  function* rewriteAll(setting: Setting): Steps<IrFunction[]> {
    const functions: IrFunction[] = [];
    for (const { source } of survey.functions) {
      functions.push({ ...source, body: new Rewriter(setting, source).rewrite(source.body) });
      yield;
    }
    return functions;
  }
  const loop: IrFunction = { path: [], self: constant(0, plan.scopes[0].kind), body: NOTHING, steps: 0 };

  const readAll = (): Steps<unknown> => {
    const reader = new Rewriter(settingWith(0), loop);
    for (const { cell, formula, source } of filled) {
      const start = formula ? reader.resultOf(formula) : numberAt(reader, source as Address);
      facts.write(cell, start ? intervalOf(start) : ANYTHING);
    }
    return rewriteAll(reader.setting);
  };
  if (!(yield* facts.settle(readAll, MAX_READINGS))) return undefined;

  const body = new TickLoop(new Rewriter(settingWith(ROOM.loop), loop, true), plan).build();
  const others = yield* rewriteAll(settingWith(ROOM.others));
  // A copy elsewhere moves only the streams that it reads, so the function itself cannot take them to be in step.
  for (const [place, { source }] of survey.functions.entries())
    if (inlined.has(source)) others[place].body = inside(source.self, others[place].body);
  return [[...others, { ...loop, body }].map((one) => ({ ...one, body: withoutUnused(one.body) })), facts];
}
