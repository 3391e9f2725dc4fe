// Numbers that are addressed by path: those drawn for each run, and those that may be tuned.

import { valueOfList } from "../compiler/check/lists.ts";
import { block, clamp, constant, finite, load, math, store } from "../compiler/ir/build.ts";
import type { Address } from "../compiler/ir/image.ts";
import { NONE } from "../compiler/ir/lists.ts";
import type { Node } from "../compiler/ir/nodes.ts";
import { Stage } from "../compiler/ir/symbols.ts";
import { readsOf } from "../compiler/passes/uses.ts";
import { parseFormula } from "../compiler/syntax/expression.ts";
import { unknownAmong } from "../scenario/closest.ts";
import { byText, dotted, isTable, sortedEntries, valueAt } from "../scenario/data.ts";
import { cellPathHint } from "../scenario/hints.ts";
import { canonicalPath, shortPath } from "../scenario/merge.ts";
import { quoted } from "../scenario/problem.ts";
import { keysAt, type Range, rangeAt } from "../scenario/shape.ts";
import { endsOnGrid, gridOf } from "../scenario/steps.ts";
import { nearest } from "../scenario/suggest.ts";
import type { Compilation, Draw, Slot } from "./compilation.ts";
import { inDependencyOrder } from "./order.ts";
import type { FillValues } from "./starts.ts";

/** The paths of one table that name a slot. Those of a dropped incident, card or ending go with it. */
export function variedSlots(compilation: Compilation, table: "uncertain" | "tune"): [path: string, slot: Slot][] {
  const seen = new Map<Slot, string>();
  for (const [path] of sortedEntries<unknown>(compilation.document[table])) {
    const slot = compilation.slots.get(canonicalPath(path));
    const refuse = (message: string): void => compilation.report({ path: [table, path], atKey: true, message });
    if (slot && seen.has(slot)) refuse(`this is the same number as ${quoted(seen.get(slot) ?? "")}`);
    else if (slot) seen.set(slot, path);
    else if (compilation.leftOut.has(path)) continue;
    else if (table === "tune" && isCountOfEntity(compilation.document, path)) compilation.leftOut.add(path);
    else if (valueAt(compilation.document, [...path.split(".").slice(0, 2), "enabled"]) !== false)
      refuse(explainNoSlot(compilation, path));
  }
  return [...seen].map(([slot, path]) => [path, slot]);
}

/** A count has no slot, so a study compiles the scenario again for each. */
export function isCountOfEntity(document: object, path: string): boolean {
  const [, id] = /^entities\.([^.]+)\.count$/.exec(path) ?? [];
  return id !== undefined && valueAt(document, ["entities", id]) !== undefined;
}

/** For a path into this copy of an entity. */
export function sharedByCopies(copy: string): string {
  return `copies share their values, so name entities.${copy.replace(/_\d+$/, "")}; a start formula can set each apart`;
}

function explainNoSlot({ document, schema, slots, symbols }: Compilation, path: string): string {
  const [table, id = ""] = path.split(".");
  if (table === "entities" && symbols.entities.has(id) && !valueAt(document, [table, id])) {
    return sharedByCopies(id);
  }
  if (/^(run\.|format$|entities\.[^.]+\.(count|order)$)/.test(path))
    return `${quoted(path)} shapes the run, so it cannot vary`;
  if (/^(gates|tune|uncertain)\./.test(path)) return `${quoted(path)} is not a number that a run reads`;
  const value = valueAt(document, canonicalPath(path).split(".")) ?? valueAt(document, path.split("."));
  if (typeof value === "number") return `${quoted(path)} is not a number that a run reads`;
  if (typeof value === "string")
    return `${quoted(path)} holds text or a formula, not a number; vary a param that it uses`;
  if (isTable(value) || Array.isArray(value)) {
    const inner = [...slots.keys()].find((known) => known.startsWith(`${path}.`));
    if (inner) return `${quoted(path)} holds several numbers; name one, such as "${inner}"`;
  }
  if (table === "tables" && isTable(valueAt(document, [table, id]))) return `no such cell; ${cellPathHint(id)}`;
  const parent = path.split(".").slice(0, -1);
  const isOptionalTable =
    keysAt(schema, parent.slice(0, -1)).includes(parent.at(-1) ?? "") && valueAt(document, parent.slice(0, -1));
  if (isOptionalTable && !valueAt(document, parent) && rangeAt(schema, path.split("."))) {
    return `${quoted(path)} needs a [${dotted(parent)}] table`;
  }
  const paths = [...slots.keys()].map(shortPath);
  const near = paths.find((known) => known.endsWith(`.${path}`)) ?? nearest(path, paths);
  return near ? `unknown path ${quoted(path)}; did you mean "${near}"?` : unknownAmong("path", path, paths);
}

/** In name order. `[uncertain]` overrides a draw that a key holds itself. */
export function drawsOf(compilation: Compilation): Draw[] {
  const listed = variedSlots(compilation, "uncertain").map(
    ([name, slot]): Draw => ({ name, slot, path: ["uncertain", name], source: compilation.document.uncertain[name] }),
  );
  const own = compilation.ownDraws.filter(({ slot }) => !listed.some((draw) => draw.slot === slot));
  return [...listed, ...own].sort((a, b) => byText(a.name, b.name));
}

/** Where an input's randomness comes from. */
export interface Input {
  path: string;
  formula: string;
  /** Its own streams, as places among the labels. */
  streams: number[];
  /** The other inputs that its formula reads. */
  follows: string[];
}

/** As `nearestLegal`. */
function heldTo(range: Range, value: Node): Node {
  const grid = range.step === undefined ? undefined : gridOf(range);
  if (!grid) return clamp(range.whole ? math("round", value) : value, constant(range.low), constant(range.high));
  const [origin, stride, scale] = [grid.origin, grid.stride, grid.scale].map((part) => constant(part));
  const steps = math("round", math("/", math("-", math("*", value, scale), origin), stride));
  const [low, high] = endsOnGrid(grid, range.low, range.high);
  return clamp(math("/", math("+", math("*", steps, stride), origin), scale), constant(low), constant(high));
}

/** Each draw is stored in its slot and at `record`. Its streams are known only once the IR has been emitted. */
export function compileDraws(
  compilation: Compilation,
  draws: readonly Draw[],
  record: (index: number) => Address,
): { fills: FillValues[]; inputs(): Input[] } {
  const compiled = draws.map(({ name, slot: { cell, range }, path, source }, index) => {
    const options = { path, stage: Stage.Drawing, label: `uncertain:${canonicalPath(name)}` };
    const formula = compilation.define(options, (checker) => {
      const drawn = checker.site(path, `${source}`, () =>
        finite(valueOfList(checker, parseFormula(`${source}`), cell.of)),
      );
      // A draw that falls short of a list gives its first name, unless it asks for `none`.
      const legal = heldTo(cell.of && /\bnone\b/.test(`${source}`) ? { ...range, low: NONE } : range, drawn);
      return block([store(record(index), legal), load(record(index))]);
    });
    return { name, source, cell, formula, ir: compilation.functionAt(formula) };
  });
  compilation.flush();

  // A draw that reads its own path reads the value that the scenario gives it.
  const places = new Map(compiled.map(({ cell }, place) => [cell, place]));
  const readBy = (draw: (typeof compiled)[number]) =>
    [...new Set(readsOf(draw.ir).map(({ cell }) => cell))]
      .flatMap((cell) => (cell === draw.cell ? [] : (places.get(cell) ?? [])))
      .sort((a, b) => a - b)
      .map((place) => compiled[place]);
  return {
    fills: inDependencyOrder(compiled, readBy, (cycle) => {
      const message = `these draws depend on each other: ${cycle.map((draw) => draw.name).join(" -> ")}`;
      compilation.report({ path: cycle[0].ir.path, message });
    }).map(({ cell, formula }) => ({ target: cell.address, formula, first: 0, count: 1 })),
    inputs: () =>
      compiled.map((draw) => ({
        path: draw.name,
        formula: `${draw.source}`,
        streams: (compilation.memory.streamsOf.get(draw.ir) ?? []).flatMap(({ firstLabel, count }) =>
          Array.from({ length: count }, (_, index) => firstLabel + index),
        ),
        follows: readBy(draw).map(({ name }) => name),
      })),
  };
}
