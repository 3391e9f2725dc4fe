import { quoted } from "../../scenario/problem.ts";
import { unknown } from "../../scenario/suggest.ts";
import type { Address } from "../ir/image.ts";
import type { Symbols } from "../ir/symbols.ts";
import type { Expression } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import { symbolNamed } from "./names.ts";

/** `levels.xp`, or `levels` alone if it has one column of values. Either may follow `tables.`. */
export function columnNamed({ tables }: Symbols, node: Expression): { keys: Address; values: Address } {
  const [id, ...rest] = node.type === "name" ? node.name.replace(/^tables\./, "").split(".") : [];
  const { keys, values, columns } = symbolNamed(tables, "table", node.type === "name" ? { ...node, name: id } : node);
  const column = rest.join(".");
  const found = column === "" ? values : columns.get(column);
  if (found) return { keys, values: found };

  const names = [...columns.keys()];
  if (column === "")
    throw new FormulaError(`${quoted(id)} has several columns; name one, as in ${id}.${names[1]}`, node.at);
  if (names.length === 0) throw new FormulaError(`${quoted(id)} has no named columns; write ${id} alone`, node.at);
  throw new FormulaError(unknown(`column of ${id}`, column, names), node.at);
}
