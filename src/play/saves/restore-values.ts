// Checks a save's values and records against the scenario, and writes them into a fresh start.

import { clamp } from "../../common/numbers.ts";
import { listOfKind, placeIn } from "../../compiler/ir/lists.ts";
import { addressOf, type Bound } from "../../compiler/ir/symbols.ts";
import type { Instance } from "../../engine/instance.ts";
import { NO_LIMIT } from "../../generated/layout.ts";
import type { Compiled } from "../../rules/compile.ts";
import { type Problem, quoted } from "../../scenario/problem.ts";
import { describeRange } from "../values.ts";
import { type Entry, entriesOf, type ValueEntry } from "./entries.ts";
import { decode, type Raw, storeField } from "./fields.ts";
import { type Save, saveError } from "./format.ts";

export type Writes = [entry: Entry | ValueEntry, raw: Raw][];

const DROPPED = "the scenario no longer has this, so what was saved of it is dropped";

/** An edit may take a value's `of` away, or add arithmetic to a var that held only indexes. */
function isPlain({ cell, domain }: ValueEntry): boolean {
  return (
    !domain.of && !domain.choices && !domain.isDerived && (cell.role.type === "var" || cell.role.type === "parameter")
  );
}

function indexNamed({ symbols }: Compiled, name: string): { raw: number } | { missing: string } {
  const kinds = [...symbols.kinds.values()];
  const places = kinds.flatMap((kind) => placeIn(listOfKind(kind), name) ?? []);
  return new Set(places).size === 1 ? { raw: places[0] } : { missing: name };
}

/** What the scenario lacks goes into `repairs`. What no scenario could hold is refused. */
export function readWrites(save: Save, compiled: Compiled, isEdited: boolean, repairs: Problem[]): Writes {
  const entries = entriesOf(compiled);
  const [writes, damage]: [Writes, Problem[]] = [[], []];
  const take = (key: string, entry: Entry | ValueEntry | undefined, stored: unknown): void => {
    const hasLostNames = isEdited && typeof stored === "string" && entry && "cell" in entry && isPlain(entry);
    const decoded = hasLostNames
      ? indexNamed(compiled, stored)
      : entry && !entry.domain.isDerived && decode(entry, stored);
    if (!entry || !decoded) repairs.push({ key, message: DROPPED });
    else if ("raw" in decoded) writes.push([entry, decoded.raw]);
    else if ("wrong" in decoded) damage.push({ key, message: decoded.wrong });
    else repairs.push({ key, message: `the scenario no longer has ${quoted(decoded.missing)}, so this starts afresh` });
  };

  for (const [name, stored] of Object.entries(save.values)) take(name, entries.values.get(name), stored);
  for (const [name, fields] of Object.entries(save.records)) {
    const record = entries.records.get(name);
    if (!record) repairs.push({ key: name, message: DROPPED });
    else
      for (const [field, stored] of Object.entries(fields ?? {})) take(`${name}.${field}`, record.get(field), stored);
  }
  if (damage.length > 0) throw saveError(damage);
  return writes;
}

export function applyWrites({ core, view }: Instance, writes: Writes): void {
  for (const [entry, raw] of writes) {
    const role = "cell" in entry ? entry.cell.role : undefined;
    if ("cell" in entry && entry.parameter) core.setBase(entry.parameter, Number(raw));
    else if (role?.type === "stock") core.setStock(entry.address, Number(raw), NO_LIMIT);
    else storeField(view, entry, role?.type === "parameter" && role.range.whole ? Math.round(Number(raw)) : raw);
  }
}

/** Clamps each var to those of its bounds that no run can move, and says which ones lay outside them. */
export function clampVars({ view }: Instance, compiled: Compiled, writes: Writes): Problem[] {
  const movable = new Set([...compiled.manifest.parameters.keys()].map((cell) => addressOf(cell, 0).value));
  const fixed = (bound: Bound | undefined, otherwise: number): number =>
    typeof bound === "object" && !movable.has(bound.value) ? view.getFloat64(bound.value, true) : otherwise;

  return writes.flatMap(([entry, raw]) => {
    if (!("cell" in entry) || entry.cell.role.type !== "var" || entry.domain.low !== undefined) return [];
    const { min, max } = entry.cell.role;
    const high = fixed(max, Infinity);
    // Where bounds cross, the upper one wins.
    const low = max !== undefined && high === Infinity ? -Infinity : Math.min(fixed(min, -Infinity), high);
    const clamped = clamp(Number(raw), low, high);
    if (clamped === raw) return [];
    view.setFloat64(entry.address, clamped, true);
    return [{ key: entry.name, message: `expected ${describeRange({ low, high })}, found ${raw}` }];
  });
}
