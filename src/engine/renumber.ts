// An edit that only moves numbers needs no compiler: each is written into its slot in the compilation before.
import * as z from "zod";
import type { Model } from "../rules/model.ts";
import { type Rules, rulesSchema } from "../rules/schema.ts";
import { dotted, isTable, type Path, type Table, valueAt } from "../scenario/data.ts";
import { canonicalPath } from "../scenario/merge.ts";
import type { Finding } from "../scenario/problem.ts";
import { schemasAt } from "../scenario/shape.ts";
import { nearestLegal } from "../scenario/steps.ts";
import type { Build } from "./recipe.ts";
import { withNumbers } from "./variants.ts";

/** A scenario on its way from its layers to its runs. */
export interface Stages {
  model: Model;
  merged: Table;
  document: Rules;
  /** What the compiler found, before any was dropped as overridden. */
  findings: Finding[];
  compiled: Build;
  /** What the rules between its keys make of its numbers, once a move has asked. */
  verdict?: string;
}

type Move = [path: Path, value: number];

/** Adds each number that is new or changed to `moves`. False if anything else differs, even the order of keys. */
function differsInNumbers(before: unknown, after: unknown, path: Path, moves: Move[]): boolean {
  if (Object.is(before, after)) return true;
  if (typeof after === "number")
    return moves.push([path, after]) > 0 && (before === undefined || typeof before === "number");
  if (Array.isArray(before) && Array.isArray(after))
    return (
      before.length === after.length &&
      after.every((item, at) => differsInNumbers(before[at], item, [...path, at], moves))
    );
  if (!isTable(after) || !(before === undefined || isTable(before))) return false;
  const [was, keys] = [before ?? {}, Object.keys(after)];
  const kept = keys.filter((key) => Object.hasOwn(was, key));
  if (!Object.keys(was).every((key, at) => key === kept[at]) || (!before && keys.length === 0)) return false;
  return keys.every((key) => differsInNumbers(valueAt(was, [key]), after[key], [...path, key], moves));
}

function withValueAt(data: unknown, [key, ...deeper]: Path, value: number): unknown {
  const inner = deeper.length > 0 ? withValueAt(valueAt(data, [key]), deeper, value) : value;
  return Array.isArray(data) ? data.with(Number(key), inner) : { ...(data as Table), [key]: inner };
}

/** Whether the new value is legal, and its slot is all that the compiler makes of it. */
function isOnlyASlot({ model, document, compiled }: Stages, [path, value]: Move): boolean {
  const slot = compiled.slots.get(canonicalPath(dotted(path)));
  const before = valueAt(document, path);
  if (!slot || slot.compilesAlike?.(value) === false || typeof before !== "number") return false;
  // A model may leave out whatever a 0 switches off.
  const isOfModel = !Object.hasOwn(rulesSchema.shape, path[0]) && !path.includes("vars") && !path.includes("params");
  if (isOfModel && (before === 0 || value === 0)) return false;
  const isValid = schemasAt(model.schema, path).some((schema) => z.safeParse(schema, value).data === value);
  return isValid && nearestLegal(slot.range, value) === value;
}

/** Exactly what validating and compiling `merged` would give, or undefined if only they can tell. */
export function renumbered(earlier: Stages, merged: Table): Stages | undefined {
  const moves: Move[] = [];
  if (!differsInNumbers(earlier.merged, merged, [], moves)) return undefined;
  // A variant's numbers count only where they have been merged in.
  const played = moves.filter(([path]) => path[0] !== "variants" || valueAt(earlier.document, path) === undefined);
  if (!played.every((move) => isOnlyASlot(earlier, move))) return undefined;

  const document = moves.reduce((moved, [path, value]) => withValueAt(moved, path, value) as Rules, earlier.document);
  const verdictOn = (one: Rules): string =>
    JSON.stringify([
      earlier.model.exceededLimits?.(one),
      earlier.model.hasDraws?.(one),
      earlier.compiled.contradictions(one),
    ]);
  earlier.verdict ??= verdictOn(earlier.document);
  if (verdictOn(document) !== earlier.verdict) return undefined;

  const numbers = Object.fromEntries(played.map(([path, value]) => [dotted(path), value]));
  const compiled = { ...withNumbers(earlier.compiled, numbers), recipe: { source: { scenario: document } } };
  return { ...earlier, merged, document, compiled };
}
