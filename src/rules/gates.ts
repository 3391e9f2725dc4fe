import type { Checker, CheckOptions } from "../compiler/check/checker.ts";
import { checkArguments, isQuery } from "../compiler/check/functions.ts";
import { choose, constant, load, MISSING } from "../compiler/ir/build.ts";
import type { Address } from "../compiler/ir/image.ts";
import type { Node } from "../compiler/ir/nodes.ts";
import type { Call } from "../compiler/syntax/expression.ts";
import { FormulaError } from "../compiler/syntax/lexer.ts";
import { quoted } from "../scenario/problem.ts";
import { type Compilation, enabledEntries } from "./compilation.ts";
import type { Probe } from "./probes.ts";

type Statistic =
  | { type: "rate" }
  /** `name` is given where it covers one name in every run. */
  | { type: "mean" | "sum"; name?: string }
  | { type: "quantile"; q: number };

/** A statistic of one probe over all runs. */
export type Aggregate = { probe: number; address: Address } & Statistic;

export interface Gate {
  id: string;
  level: "error" | "warn";
  min: number | null;
  max: number | null;
  /** Computes the gate's value from its aggregates, each read at its address. NaN if it has none. */
  formula: number;
  aggregates: Aggregate[];
  /** Its value is one aggregate, with no arithmetic around it. */
  isBare: boolean;
}

export const GATE_SIGNATURES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    mean: "mean(x, where?)",
    sum: "sum(x, where?)",
    median: "median(x, where?)",
    quantile: "quantile(x, q, where?)",
    rate: "rate(condition, where?)",
  }),
);

/** Each aggregate adds to `probes` as its gate is built. */
export function compileGates(compilation: Compilation, probes: Probe[]): Gate[] {
  return enabledEntries(compilation.document.gates).map(([id, { value, level, min = null, max = null }]) => {
    const path = ["gates", id, "value"];
    if (min === null && max === null) {
      compilation.report({ path: ["gates", id], atKey: true, message: "a gate needs a min, a max or both" });
    }

    const aggregates: Aggregate[] = [];
    const special: CheckOptions["special"] = {
      names: [],
      functions: GATE_SIGNATURES.keys(),
      check(node) {
        const signature = node.type === "call" && GATE_SIGNATURES.get(node.name);
        if (signature) {
          checkArguments(signature, node);
          const address = compilation.memory.tables.allocate(8);
          aggregates.push({ ...statisticOf(node), address, probe: probes.push(probeOf(node, path, `${value}`)) - 1 });
          return load(address);
        }
        if (node.type === "call" ? !isQuery(node.name) : node.name === "pi") return undefined;
        const example =
          node.type === "name" ? `mean(${node.name})` : `${node.name === "ended" ? "rate" : "mean"}(${node.name}(...))`;
        throw new FormulaError(
          `${quoted(node.name)} belongs to one run, and a gate covers all; write ${example}`,
          node.at,
        );
      },
    };
    const options = { path, special, noDraws: "a gate cannot be random", onFault: constant(NaN) };
    const formula = compilation.define(options, (checker) => {
      const body = checker.formula(path, value);
      gate.isBare = isLoad(body);
      return body;
    });
    const gate: Gate = { id, level, min, max, aggregates, formula, isBare: false };
    return gate;
  });
}

function isLoad({ op, args }: Node): boolean {
  return op === "load" || ((op === "site" || op === "finite") && isLoad(args[0]));
}

function statisticOf({ name, args }: Call): Statistic {
  if (name === "rate") return { type: name };
  if (name === "mean" || name === "sum")
    return { type: name, name: args.length === 1 && args[0].type === "name" ? args[0].name : undefined };
  if (name === "median") return { type: "quantile", q: 0.5 };
  const [, q] = args;
  if (q.type === "number" && q.value >= 0 && q.value <= 1) return { type: "quantile", q: q.value };
  throw new FormulaError("q is a number from 0 to 1, written out, such as 0.9", q.at);
}

/** A run that fails the condition lacks the value, as one does that lacks a metric. */
function probeOf({ name, args }: Call, path: string[], text: string): Probe {
  const where = args[name === "quantile" ? 2 : 1];
  if (where?.type === "number") {
    const instead = name === "median" ? "for another quantile, write quantile(x, q)" : "write one such as ended(won)";
    throw new FormulaError(`this is a condition that chooses the runs; ${instead}`, where.at);
  }
  const build = (checker: Checker): Node => {
    if (
      where &&
      args[0].type === "name" &&
      checker.symbols.kinds.has(args[0].name) &&
      !checker.symbols.world.cells.has(args[0].name)
    ) {
      const inner = name === "sum" ? "total" : name === "rate" ? "count" : "average";
      throw new FormulaError(
        `${name} covers runs, and ${inner} covers entities; write mean(${inner}(${args[0].name}, ...))`,
        args[0].at,
      );
    }
    const value = name === "rate" ? checker.truth(args[0]) : checker.finite(args[0]);
    return where ? choose(checker.truth(where), value, MISSING) : value;
  };
  return { path, build: (checker) => checker.site(path, text, () => build(checker)) };
}
