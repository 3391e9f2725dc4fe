// Compiles an expression to wasm, as a number or as a condition.
import { Fault } from "../generated/layout.ts";
import type { Path } from "../scenario/data.ts";
import type { FormulaSource } from "../scenario/fields.ts";
import { atIndex, kindNamed } from "./entities.ts";
import { type Binary, type Expression, type Member, parseFormula } from "./expression.ts";
import { compileCall } from "./functions/index.ts";
import { readIn, readName } from "./names.ts";
import type { Routine } from "./routine.ts";
import { both, type Code, choose, conditionOf, f64, I32, i32, oneIf } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

const COMPARISONS = { "==": f64.eq, "!=": f64.ne, "<": f64.lt, "<=": f64.le, ">": f64.gt, ">=": f64.ge };

/** The formula at a key, as a finite f64. */
export function numberAt(routine: Routine, path: Path, source: FormulaSource): Code {
  return routine.at(path, `${source}`, () => finiteNumber(routine, parseFormula(`${source}`)), f64.const(0));
}

/** The formula at a key, as an i32 condition. */
export function truthAt(routine: Routine, path: Path, source: FormulaSource): Code {
  return routine.at(path, `${source}`, () => truth(routine, parseFormula(`${source}`)), i32.const(0));
}

export function number(routine: Routine, node: Expression): Code {
  routine.spend();
  switch (node.type) {
    case "number":
      return f64.const(node.value);
    case "name":
      return readName(routine, node);
    case "member":
      return readMember(routine, node);
    case "call":
      return compileCall(routine, node);
    case "negate":
      return f64.neg(number(routine, node.operand));
    case "not":
      return oneIf(truth(routine, node));
    case "binary":
      return arithmetic(routine, node);
  }
}

export function finiteNumber(routine: Routine, node: Expression): Code {
  const value = number(routine, node);
  // Every write is checked, so whatever is merely read is finite already.
  const isRead = node.type === "number" || node.type === "name" || node.type === "member";
  return isRead || conditionOf(value) ? value : routine.finite(value);
}

export function truth(routine: Routine, node: Expression): Code {
  if (node.type === "not") return i32.eqz(truth(routine, node.operand));
  if (node.type === "binary") {
    const { operator, left, right } = node;
    const second = (): Code => routine.sometimes(() => truth(routine, right));
    if (operator === "and") return both(truth(routine, left), second());
    if (operator === "or") return choose(I32, truth(routine, left), i32.const(1), second());
    if (isComparison(operator)) {
      if (left.type === "binary" && isOrdering(left.operator) && isOrdering(operator)) {
        const message = `this compares the 1 or 0 of a comparison; for a range, write a ${left.operator} b and b ${operator} c`;
        routine.unit.report({ path: routine.path, offset: node.at, message, warning: true });
      }
      const [a, b] = [finiteNumber(routine, left), finiteNumber(routine, right)];
      if (routine.options.trial) return COMPARISONS[operator](callCore("trialCompare", a, b), f64.const(0));
      return COMPARISONS[operator](a, b);
    }
  }
  const value = finiteNumber(routine, node);
  return conditionOf(value) ?? f64.ne(value, f64.const(0));
}

function isComparison(operator: string): operator is keyof typeof COMPARISONS {
  return operator in COMPARISONS;
}

function isOrdering(operator: string): boolean {
  return /^[<>]/.test(operator);
}

function arithmetic(routine: Routine, node: Binary): Code {
  const { operator, left, right } = node;
  switch (operator) {
    case "+":
      return f64.add(number(routine, left), number(routine, right));
    case "-":
      return f64.sub(number(routine, left), number(routine, right));
    case "*":
      return f64.mul(number(routine, left), number(routine, right));
    case "/":
      return f64.div(number(routine, left), divisor(routine, right));
    case "%":
      return callCore("modulo", number(routine, left), divisor(routine, right));
    case "^":
      return callCore("power", number(routine, left), number(routine, right));
    default:
      return oneIf(truth(routine, node));
  }
}

/** Dividing by zero fails at once, so that no `min` or `clamp` can hide it. */
function divisor(routine: Routine, node: Expression): Code {
  if (node.type === "number" && node.value !== 0) return number(routine, node);
  return routine.checked(number(routine, node), (value) => f64.eq(value, f64.const(0)), Fault.DivisionByZero);
}

function readMember(routine: Routine, node: Member): Code {
  return atIndex(routine, kindNamed(routine, node.kind), number(routine, node.index), (frame) =>
    readIn(routine, [frame], node.field),
  );
}
