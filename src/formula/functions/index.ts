import { unknown } from "../../scenario/suggest.ts";
import type { Call } from "../expression.ts";
import { FormulaError } from "../lexer.ts";
import type { Routine } from "../routine.ts";
import type { Code } from "../wasm/code.ts";
import { aggregates } from "./aggregates.ts";
import { draws } from "./draws.ts";
import { maths } from "./maths.ts";
import { queries } from "./queries.ts";

/** Keyed by signature, in which `?` marks an optional argument and `...` any number more. */
export type Functions = Record<string, (routine: Routine, call: Call) => Code>;

const nameOf = (signature: string): string => signature.slice(0, signature.indexOf("("));

export function hasFunction(group: Functions, name: string): boolean {
  return Object.keys(group).some((signature) => nameOf(signature) === name);
}

/** The groups call back into the compiler, so they are gathered on first use. */
const gathered = (): Functions => ({ ...maths, ...draws, ...aggregates, ...queries });

export function signatures(): string[] {
  return Object.keys(gathered());
}

let functions: Map<string, [signature: string, compile: Functions[string]]> | undefined;

export function compileCall(routine: Routine, call: Call): Code {
  const { special } = routine.options;
  const own = special?.compile(call, routine);
  if (own) return own;

  functions ??= new Map(Object.entries(gathered()).map((entry) => [nameOf(entry[0]), entry]));
  const found = functions.get(call.name);
  if (!found)
    throw new FormulaError(explainUnknown(call.name, [...(special?.functions ?? []), ...functions.keys()]), call.at);
  checkArguments(found[0], call);
  return found[1](routine, call);
}

export function checkArguments(signature: string, call: Call): void {
  const parameters = signature.split(",");
  const fewest = parameters.filter((parameter) => !/\?|\.\.\./.test(parameter)).length;
  const most = signature.includes("...") ? Infinity : parameters.length;
  if (call.args.length < fewest || call.args.length > most) {
    throw new FormulaError(
      `expected ${signature}, found ${call.args.length} argument${call.args.length === 1 ? "" : "s"}`,
      call.at,
    );
  }
}

const OTHER_NAMES = new Map(
  Object.entries({
    random: "uniform(0, 1)",
    rand: "uniform(0, 1)",
    randint: "dice(1, sides)",
    pow: "a ^ b",
    mod: "a % b",
    ln: "log(x)",
    sum: "total(kind, x), or sum(x) at the outer level of a gate",
    mean: "average(kind, x), or mean(x) at the outer level of a gate",
  }),
);

function explainUnknown(name: string, known: string[]): string {
  const instead = OTHER_NAMES.get(name);
  return instead ? `unknown function "${name}"; write ${instead}` : unknown("function", name, known);
}
