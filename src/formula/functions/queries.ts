// Functions that read tables and what has happened in the run.
import { Fault, Occurrence } from "../../generated/layout.ts";
import { unknown } from "../../scenario/suggest.ts";
import { finiteNumber, number } from "../compile.ts";
import { inScopeOf } from "../entities.ts";
import type { Expression } from "../expression.ts";
import { FormulaError } from "../lexer.ts";
import { offsetOf, type Routine } from "../routine.ts";
import { DROPPED, Stage } from "../symbols.ts";
import { type Code, choose, F64, f64, I32, i32, oneIf } from "../wasm/code.ts";
import { callCore } from "../wasm/module.ts";
import type { Functions } from "./index.ts";

export function symbolNamed<T>(symbols: ReadonlyMap<string, T>, noun: string, node: Expression): T {
  if (node.type !== "name")
    throw new FormulaError(`expected the id of ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`, node.at);
  const symbol = symbols.get(node.name);
  if (symbol === undefined) throw new FormulaError(unknown(noun, node.name, symbols.keys()), node.at);
  return symbol;
}

function table(routine: Routine, node: Expression): Code {
  const named = node.type === "name" ? { ...node, name: node.name.replace(/^tables\./, "") } : node;
  return i32.const(symbolNamed(routine.unit.symbols.tables, "table", named));
}

export const queries: Functions = {
  "lookup(table, x, fallback?)": (routine, { args: [rows, key, fallback] }) => {
    const found = callCore("lookup", table(routine, rows), finiteNumber(routine, key));
    if (!fallback) return routine.finite(found, Fault.NoSuchRow);
    const value = routine.local(F64);
    return choose(F64, f64.eq(value.tee(found), value.get), value.get, number(routine, fallback));
  },
  "interpolate(table, x)": (routine, { args: [rows, key] }) =>
    callCore("interpolate", table(routine, rows), finiteNumber(routine, key)),

  "active(incident)": (routine, { args: [id] }) => {
    const incident = symbolNamed(routine.unit.symbols.incidents, "incident", id);
    if (incident === DROPPED) return f64.const(0);
    const flags = incident.occurrences.item(0).plus(Occurrence.fields.active.offset);
    const any = routine.local(I32);
    const scan = inScopeOf(routine, incident.kind, (entity) =>
      any.set(i32.or(any.get, i32.loadByte(flags, offsetOf(entity, Occurrence.size)))),
    );
    return oneIf([any.set(i32.const(0)), scan, any.get]);
  },
  "times(incident or card)": (routine, { args: [id] }) => {
    const { incidents, cards } = routine.unit.symbols;
    const all = routine.unit.shared(incidents, cards, () => new Map([...cards, ...incidents]));
    const counted = symbolNamed(all, "incident or card", id);
    if (id.type === "name" && incidents.get(id.name) && cards.get(id.name)) {
      throw new FormulaError(`"${id.name}" is both an incident and a card; rename one`, id.at);
    }
    return counted === DROPPED ? f64.const(0) : f64.load(counted.tally);
  },
  "ended(ending)": (routine, { args: [id], at }) => {
    if (routine.stage !== Stage.Ended) throw new FormulaError("ended works only in metrics and gates", at);
    const ending = symbolNamed(routine.unit.symbols.endings, "ending", id);
    if (ending === DROPPED) return f64.const(0);
    return oneIf(i32.eq(i32.load(routine.unit.memory.run("ending")), i32.const(ending)));
  },
};
