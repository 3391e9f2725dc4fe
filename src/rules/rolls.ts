// Incidents' rolls are compiled inline, because nearly all of them fail.
import { truthAt } from "../formula/compile.ts";
import { sparseRoll, uniform } from "../formula/luck.ts";
import { indexCode, offsetOf, type Routine } from "../formula/routine.ts";
import type { IncidentSymbol } from "../formula/symbols.ts";
import { both, type Code, F64, f64, i32, rarely, when } from "../formula/wasm/code.ts";
import { callCore } from "../formula/wasm/module.ts";
import { Occurrence } from "../generated/layout.ts";
import type { Compilation } from "./compilation.ts";
import type { Incident } from "./schema.ts";

/** Code that rolls, and leaves the first moment (as an i32) at which it must run again. */
export type Roll = (routine: Routine) => Code;

/** Below this chance, looking ahead for the next success beats rolling every tick. The draws are the same. */
const SPARSE_CHANCE = 0.05;

export function occurrenceField(routine: Routine, symbol: IncidentSymbol, field: "readyAt" | "startedAt"): Code {
  const first = symbol.occurrences.item(0).plus(Occurrence.fields[field].offset);
  return i32.load(first, offsetOf(routine.self.index, Occurrence.size));
}

function warnOfIdleKeys(compilation: Compilation, id: string, incident: Incident, isRolled: boolean): void {
  const warn = (name: keyof Incident, message: string): void => {
    if (incident[name] !== undefined)
      compilation.report({ path: ["incidents", id, name], atKey: true, warning: true, message });
  };
  if (incident.group === undefined) warn("weight", "a weight counts only within a group");
  if (isRolled) return;
  for (const name of ["when", "group"] as const) warn(name, "this governs only rolls, and the incident has no chance");
}

export function compileRoll(
  compilation: Compilation,
  id: string,
  incident: Incident,
  symbol: IncidentSymbol,
): Roll | undefined {
  const path = (name: keyof Incident): string[] => ["incidents", id, name];
  const chance = compilation.quantity(path("chance"), incident.chance);
  const weight = compilation.quantity(path("weight"), incident.weight, 1);
  warnOfIdleKeys(compilation, id, incident, chance !== undefined);
  if (!chance) {
    // Still compiled, so that a mistake in it is reported.
    compilation.defineCondition({ path: path("when"), owner: symbol.kind }, incident.when);
    return undefined;
  }

  const build = (routine: Routine): Code => {
    routine.label = `incident:${id}`;
    const [odds, luck] = [routine.local(F64), routine.local(F64)];
    const isReady = i32.ge(i32.load(compilation.memory.run("moment")), occurrenceField(routine, symbol, "readyAt"));
    const faultsBefore = routine.faults;
    const isEligible =
      incident.when === undefined ? isReady : both(isReady, truthAt(routine, path("when"), incident.when));
    // Looking ahead skips `when` on most ticks, which must not hide an error in it.
    const canSkipWhen = routine.faults === faultsBefore;
    const hits = (draw: Code): Code => f64.gt(odds.tee(chance(routine)), luck.tee(draw));
    const placeInChance = f64.div(luck.get, f64.min(odds.get, f64.const(1)));
    const subject = [i32.const(symbol.record), indexCode(routine.self.index)];
    const offer = callCore(
      "offerIncident",
      subject,
      placeInChance,
      routine.sometimes(() => weight(routine)),
    );

    if (typeof incident.chance === "number" && incident.chance < SPARSE_CHANCE && canSkipWhen) {
      const sparse = sparseRoll(routine, chance(routine));
      return [rarely(sparse.mayHit, when(both(hits(sparse.uniform), isEligible), offer)), sparse.quietUntil];
    }
    routine.isCertain &&= incident.when === undefined;
    return [when(isEligible, rarely(hits(uniform(routine, 0)), offer)), i32.const(0)];
  };
  return (routine) => routine.at(path("chance"), "", () => build(routine), []);
}
