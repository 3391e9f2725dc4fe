// A solvable build makes each draw in one of two ways: as any build does, or by asking the exact solver.
import { Forced } from "../../generated/layout.ts";
import type { Distribution, NodeOf } from "../ir/nodes.ts";
import type { Emitters, FunctionEmitter } from "./function.ts";
import { type Code, choose, F64, f64, i32, type ValueType, when } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

export const FORCED_DRAWS: Partial<Record<Distribution, number>> = {
  chance: Forced.Chance,
  die: Forced.Dice,
  dice: Forced.Dice,
  keptDice: Forced.KeptDice,
  explodingDice: Forced.ExplodingDice,
  poisson: Forced.Poisson,
  binomial: Forced.Binomial,
};

/** A trial's draws are forced already. */
export const isSolvable = ({ target, source }: FunctionEmitter): boolean => target.isSolvable && !source.isTrial;

/** The core evaluates these formulas more than once in a tick, and must get the same draws each time. */
export const repeatsDraws = ({ source: { path, body } }: FunctionEmitter): boolean =>
  (path[0] === "cards" || path[0] === "decks") && body.type !== "void";

/** `args` are f64. Draws with one `identity` other than 0 have one outcome in a tick. */
export function forced(type: ValueType, draw: number, args: Code[], identity: Code = f64.const(0)): Code {
  const all = [0, 1, 2].map((index) => args[index] ?? f64.const(0));
  const outcome = callCore("force", i32.const(draw), all, identity);
  return type === F64 ? outcome : i32.fromF64(outcome);
}

export function forcedOr(out: FunctionEmitter, type: ValueType, ifSolving: () => Code, otherwise: () => Code): Code {
  if (!isSolvable(out)) return otherwise();
  const isSolving = i32.loadByte(out.target.memory.programField("isSolving"));
  return out.sometimes(() => choose(type, isSolving, ifSolving(), otherwise()));
}

/** Evaluates these once, for code that uses each on both of its branches. */
export function held(out: FunctionEmitter, values: Code[]): { setup: Code; values: Code[] } {
  if (!isSolvable(out)) return { setup: [], values };
  const locals = values.map(() => out.temporary(F64));
  return { setup: locals.map((local, index) => local.set(values[index])), values: locals.map((local) => local.get) };
}

export function refuseContinuous({ target, context, source }: FunctionEmitter, { name, at }: NodeOf<"draw">): void {
  const instead = name === "uniform" ? "use chance, dice or pick" : "approximate it with dice or pick";
  const message = `${name} is a continuous draw, so its outcomes cannot be listed for an exact answer; ${instead}, or sample it with run`;
  target.report({ path: (context.site ?? source).path, offset: at, message });
}

/** Reports these numbers in memory, to whichever needs to tell one place of a list from another. */
export function reportValues({ source }: FunctionEmitter, ...args: Code[]): Code {
  return callCore(source.isTrial ? "trialValues" : "placeValues", args);
}

export const SOLVING = {
  point(out, { id, isQueued, isChoice, hasLocals, args }) {
    const { counters = [], loopState = [] } = out.context;
    const values = [...args.map((arg) => out.number(arg)), ...counters.map((counter) => f64.fromI32(counter))];
    const place = [
      callCore("beginPlace", i32.const(id), out.as("integer", out.source.self), i32.const(Number(isQueued))),
      values.map((value) => callCore("placeValue", value)),
      loopState,
    ];
    if (isChoice) return place;
    const isWanted = i32.loadByte(out.target.memory.programField("wantsPoints"));
    return when(isWanted, [place, callCore("reachPlace", i32.const(Number(hasLocals)))]);
  },
} satisfies Partial<Emitters>;
