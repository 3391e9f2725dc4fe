// Which names a statement's amount follows by arithmetic, as against those that only decide a draw or a condition.
import type { EventCause } from "../../../../src/page/replay.ts";
import type { Rules } from "../../../../src/page/scenario.ts";
import { valueAt } from "../../../../src/page/scenario.ts";

const CONDITION = /[<>]|[=!]=/;
const CHOICES = /^(chance|pick|lowest|highest)$/;

export const wordsIn = (formula: string): string[] => formula.match(/[\p{L}_][\p{L}\p{N}_]*(?![.\p{L}\p{N}_])/gu) ?? [];

/** The arguments of a call that its result follows by arithmetic. A lookup's key only picks a row. */
function operandsOf(call: string, args: string[]): string[] {
  if (CHOICES.test(call)) return [];
  const operands = call === "lookup" ? args.slice(0, 1) : args.slice(call === "if" ? 1 : 0);
  return operands.filter((operand) => !CONDITION.test(operand));
}

/** Drops choices and comparisons, innermost brackets first. */
function arithmeticIn(formula: string): string {
  const reduced = formula.replace(
    /(\w*)\(([^()]*)\)/,
    (_, call: string, args: string) => ` ${call} ${operandsOf(call, args.split(",")).join(" ")} `,
  );
  if (reduced !== formula) return arithmeticIn(reduced);
  return CONDITION.test(formula) ? "" : formula;
}

/** The target is an operand only of `*=` and `/=`. */
function amountIn(statement: string): string {
  const unconditional = statement.replace(/\s+/g, " ").replace(/(?<=[\w)\]]) if\b(?!\().*/, "");
  const [target, amount = ""] = unconditional.split(/(?<![<>=!])=(?!=)(.*)/);
  return `${/[*/]$/.test(target) ? target : ""} ${arithmeticIn(amount)}`;
}

/** The statement's arithmetic, followed by that of the `let`s that it uses. */
export function amountOf({ key = "", statement = "" }: EventCause, document: Rules): string {
  const path = key.split(".");
  const earlier = [valueAt(document, path.slice(0, -1))].flat().slice(0, Number(path.at(-1)));
  return earlier.reduceRight<string>((amount, line) => {
    const [, name] = /^\s*let\s+([^\s=]+)/.exec(`${line}`) ?? [];
    return wordsIn(amount).includes(name) ? `${amount} ${amountIn(`${line}`)}` : amount;
  }, amountIn(statement));
}
