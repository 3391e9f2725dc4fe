// Formulas that differ only in their numbers, such as 2d6 + 1 and 1d8 + 3, can share their code.
import type { Expression } from "./expression.ts";

/** Visits the numbers in the order of the text. */
function withNumbers(node: Expression, replace: (number: Expression & { type: "number" }) => Expression): Expression {
  const inner = (operand: Expression): Expression => withNumbers(operand, replace);
  if (node.type === "number") return replace(node);
  if (node.type === "binary") return { ...node, left: inner(node.left), right: inner(node.right) };
  if ("args" in node) return { ...node, args: node.args.map(inner) };
  if ("index" in node) return { ...node, index: inner(node.index) };
  return "operand" in node ? { ...node, operand: inner(node.operand) } : node;
}

export function shapeOf(formula: Expression): { shape: string; numbers: number[] } {
  const numbers: number[] = [];
  const blanked = withNumbers(formula, (number) => {
    numbers.push(number.value);
    return { ...number, value: 0 };
  });
  return { shape: JSON.stringify(blanked, (key, value) => (key === "at" ? undefined : value)), numbers };
}

/** Each number for which `columns` has an entry is read from that column. */
export function withColumns(formula: Expression, columns: readonly (Float64Array | undefined)[]): Expression {
  let place = 0;
  return withNumbers(formula, (number) => {
    const values = columns[place++];
    return values ? { type: "column", values, at: number.at } : number;
  });
}
