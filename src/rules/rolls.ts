import type { Checker } from "../compiler/check/checker.ts";
import { TRUE } from "../compiler/ir/build.ts";
import { make, type Node } from "../compiler/ir/nodes.ts";
import type { IncidentSymbol } from "../compiler/ir/symbols.ts";
import { dotted } from "../scenario/data.ts";
import type { Compilation } from "./compilation.ts";
import type { Incident } from "./schema.ts";

/** Builds the IR that rolls, and gives the first tick's clock at which it must run again. */
export type Roll = (checker: Checker) => Node;

/** Below this chance, looking ahead for the next success beats rolling every tick. The draws are the same. */
const RARE_CHANCE = 0.05;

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

  const isRare = typeof incident.chance === "number" && incident.chance < RARE_CHANCE;
  const slot = compilation.slots.get(dotted(path("chance")));
  if (slot) slot.compilesAlike = (value) => value < RARE_CHANCE === isRare;
  return (checker) =>
    checker.site(path("chance"), "", () => {
      const when = incident.when === undefined ? TRUE : checker.condition(path("when"), incident.when);
      const args = [when, chance(checker), weight(checker)];
      return make("roll", "integer", args, {
        incident: symbol,
        label: `incident:${id}`,
        isRare,
        isOnce: incident.once === true,
      });
    });
}
