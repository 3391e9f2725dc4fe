// Dice notation: 3d6, 4d6kh3, 2d20kl1 and 1d6!.
import { MAX_SPECIAL_DICE, OUTCOMES_PER_WORD } from "../../generated/layout.ts";
import { grouped } from "../../scenario/limits.ts";
import { quoted } from "../../scenario/problem.ts";
import type { Dice } from "./expression.ts";
import { FormulaError, type Token } from "./lexer.ts";

const NOTATION = /^(\d+)d(\d+)(?:k([hl])(\d+)|(!))?$/;
const FORMS = "dice are written 3d6, 4d6kh3, 2d20kl1 or 1d6!";

export function parseDice({ text, at }: Token): Dice {
  const match = NOTATION.exec(text);
  if (!match) throw new FormulaError(`${quoted(text)} is not a roll; ${adviceOn(text)}`, at);
  const [count, sides, kept] = [match[1], match[2], match[4]].map(Number);
  const dice = (name: Dice["name"], ...more: number[]): Dice => ({
    type: "dice",
    name,
    args: [count, sides, ...more].map((value) => ({ type: "number", value, at })),
    at,
  });
  if (!match[3] && !match[5]) return dice("dice");

  const refusal = refusalOf(count, sides, match[5] ? undefined : kept);
  if (refusal) throw new FormulaError(refusal, at);
  return match[5] ? dice("explodingDice") : dice("keptDice", match[3] === "h" ? kept : -kept);
}

/** Without `kept`, the dice explode. */
function refusalOf(count: number, sides: number, kept: number | undefined): string | undefined {
  if (count < 1 || count > MAX_SPECIAL_DICE || sides < 1 || sides > OUTCOMES_PER_WORD)
    return `kh, kl and ! take 1 to ${MAX_SPECIAL_DICE} dice, of 1 to ${grouped(OUTCOMES_PER_WORD)} sides`;
  if (kept === undefined) return sides === 1 ? "a die of one side would explode for ever" : undefined;
  return kept < 1 || kept > count ? `this keeps ${kept} of ${count} dice; keep from 1 to ${count}` : undefined;
}

function adviceOn(text: string): string {
  const [, count, sides, rest] = /^(\d+)d(\d*)(.*)$/i.exec(text) ?? [];
  if (NOTATION.test(text.toLowerCase())) return `write ${text.toLowerCase()}`;
  if (rest === "%") return `write ${count}d100`;
  if (sides === "") return `for sides that are a formula, write dice(${count}, sides)`;
  if (/^k[hl]$/.test(rest)) return `say how many to keep, as in ${text}1`;
  if (/^k\d+$/.test(rest)) return `write kh${rest.slice(1)} to keep the highest, or kl${rest.slice(1)} the lowest`;
  const [, end, dropped] = /^d([hl]?)(\d*)$/.exec(rest) ?? [];
  const left = Number(count) - Number(dropped || 1);
  if (end !== undefined && left > 0) return `say what to keep: ${count}d${sides}k${end === "h" ? "l" : "h"}${left}`;
  if (rest.includes("k") && rest.includes("!")) return "dice either keep or explode, but not both";
  return FORMS;
}
