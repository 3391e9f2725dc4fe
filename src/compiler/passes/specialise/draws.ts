// The rules for draws: what each can give, and which have a quicker form.
import { OUTCOMES_PER_WORD } from "../../../generated/layout.ts";
import { block, kindOf } from "../../ir/build.ts";
import { type Interval, type Node, type NodeOf, skipsAhead } from "../../ir/nodes.ts";
import { optimised } from "../optimise.ts";
import { ANYTHING, contains, isBounded, join, ofMath, wholes } from "./intervals.ts";
import type { Rewriter, Rules } from "./rewriter.ts";
import { intervalOf, isValue, narrowed } from "./values.ts";

/** A die explodes this often once in 2⁶⁴ rolls, at most. */
const MANY_EXPLOSIONS = 64;
const [DICE, SIDES] = [wholes(0, 2 ** 10), wholes(1, OUTCOMES_PER_WORD)];
/** From this many entities, reading each one's word costs less than keeping track of its next success. */
const CROWD = 32;

function outcomesOf(name: string, [a, b]: Interval[], count: number): Interval | undefined {
  if (name === "pick") return wholes(-1, count - 1);
  if (name === "uniform") return isBounded(ofMath("-", b, a)) ? { ...join(a, b), isWhole: false } : ANYTHING;
  const isDice = name === "die" || name === "dice" || name === "keptDice";
  if (!isDice || !contains(DICE, a) || !contains(SIDES, b)) return undefined;
  return wholes(name === "keptDice" ? 0 : a.low, a.high * b.high);
}

function draw(rewriter: Rewriter, node: NodeOf<"draw">): Node {
  const args = node.args.map((arg) => rewriter.value(arg));
  const intervals = args.map(intervalOf);
  if (node.name === "explodingDice") {
    const most = intervals[0].high * intervals[1].high * MANY_EXPLOSIONS;
    return narrowed(rewriter.unchanged(node, undefined, args), wholes(0, Math.min(most, 2 ** 31 - 1)));
  }
  const interval = outcomesOf(node.name, intervals, args.length);
  if (node.name !== "dice" || !interval) return rewriter.unchanged(node, interval, args);
  return rewriter.unchanged({ ...node, type: "integer", name: isValue(args[0], 1) ? "die" : "dice" }, interval, args);
}

function roll(rewriter: Rewriter, node: NodeOf<"roll">): Node {
  const [condition, ...rest] = node.args.map((arg) => rewriter.value(arg));
  const isCrowd =
    rewriter.isInLoop && !rewriter.setting.searches && kindOf(rewriter.holder.node).entities.length >= CROWD;
  // A search can tell a roll that looks ahead by what it draws, so the general build's form decides.
  const skips = skipsAhead(optimised(node)) && !isCrowd;
  // The emitter takes any literal condition to hold.
  const args = [isValue(condition, 0) ? block([condition]) : condition, ...rest];
  return rewriter.unchanged({ ...node, skipsAhead: skips }, undefined, args);
}

export const DRAWS: Rules = { draw, roll };
