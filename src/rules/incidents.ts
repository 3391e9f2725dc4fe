import { FormulaError } from "../formula/lexer.ts";
import type { Perform } from "../formula/list.ts";
import { ANY, type Kept, MOMENT } from "../formula/manifest.ts";
import type { Routine } from "../formula/routine.ts";
import { DROPPED, type IncidentSymbol, type Kind } from "../formula/symbols.ts";
import { type Code, f64, i32 } from "../formula/wasm/code.ts";
import type { Address, Values } from "../formula/wasm/image.ts";
import { compileAssignment } from "../formula/writes.ts";
import * as core from "../generated/layout.ts";
import { unknown } from "../scenario/suggest.ts";
import { type Compilation, enabledEntries } from "./compilation.ts";
import { keptFields, keptTally } from "./kept.ts";
import { compileRoll, occurrenceField, type Roll } from "./rolls.ts";
import type { Incident } from "./schema.ts";
import type { Tallies } from "./tallies.ts";

/** Each incident's kind, by id. Those dropped or with an unknown scope never happen. */
export function incidentScopes(compilation: Compilation): Map<string, Kind> {
  const { document, symbols } = compilation;
  const scopes = new Map<string, Kind>();
  for (const id of Object.keys(document.incidents)) symbols.incidents.set(id, DROPPED);
  for (const [id, { scope = "world" }] of enabledEntries(document.incidents)) {
    const kind = scope === "world" ? symbols.world : symbols.kinds.get(scope);
    if (kind) scopes.set(id, kind);
    else
      compilation.report({
        path: ["incidents", id, "scope"],
        message: unknown("scope", scope, ["world", ...symbols.kinds.keys()]),
      });
  }
  return scopes;
}

/** The incidents of one scope. */
export function compileIncidents(
  compilation: Compilation,
  kind: Kind,
  ids: readonly string[],
  tallies: Tallies,
): { incidents: Address; rolls: Roll[] } {
  const { document, memory, symbols } = compilation;
  const incidents = memory.tables.emptyList(ids.length, core.Incident.size);
  const rolls = ids.flatMap((id, index) => {
    const incident = document.incidents[id];
    const { group, once } = incident;
    const tally = tallies.add({ type: "incident", id });
    const symbol: IncidentSymbol = {
      kind,
      record: incidents.item(index, core.Incident.size),
      occurrences: memory.state.emptyList(kind.entities.length, core.Occurrence.size),
      tally: tallies.list.item(tally),
    };
    symbols.incidents.set(id, symbol);
    compilation.manifest.keep(() => keptOfIncident(id, symbol));
    symbol.record.assign(core.Incident, {
      tally,
      once,
      occurrences: symbol.occurrences,
      group: group === undefined ? 0 : compilation.shared(incidents, group, () => memory.state.record(core.Group)),
      ...compileLife(compilation, id, incident, symbol),
    });
    return compileRoll(compilation, id, incident, symbol) ?? [];
  });
  return { incidents, rolls };
}

function keptOfIncident(id: string, { kind, occurrences, tally }: IncidentSymbol): Kept[] {
  const domains = { active: ANY, readyAt: MOMENT, cooledAt: MOMENT, startedAt: MOMENT, endsAt: MOMENT };
  return [
    keptTally(`incidents.${id}`, "times", tally),
    ...kind.entities.flatMap((scope, index) =>
      keptFields(`incidents.${id}.${scope}`, core.Occurrence, occurrences.item(index, core.Occurrence.size), domains),
    ),
  ];
}

const hold: Perform = (routine, action) => {
  if (action.type === "assign") return compileAssignment(routine, action, true);
  throw new FormulaError(`while_active holds only modifiers; put ${action.type} in on_start`, 0);
};

/** What happens from its start to its resolution. */
function compileLife(
  compilation: Compilation,
  id: string,
  incident: Incident,
  symbol: IncidentSymbol,
): Values<typeof core.Incident> {
  const key = (name: keyof Incident) => ({ path: ["incidents", id, name], owner: symbol.kind });
  const moment = i32.load(compilation.memory.run("moment"));
  const onResolve = (routine: Routine): Code => {
    // It can resolve twice in a tick: once from before, and again after a new start.
    routine.multiply(2, i32.eq(occurrenceField(routine, symbol, "startedAt"), moment));
    return [compilation.list(routine, routine.path, incident.on_resolve ?? []), f64.const(0)];
  };
  return {
    duration: compilation.defineQuantity(
      key("duration"),
      incident.duration ?? (incident.until === undefined ? 1 : undefined),
    ),
    cooldown: compilation.defineQuantity(key("cooldown"), incident.cooldown),
    until: compilation.defineCondition(key("until"), incident.until),
    onStart: compilation.defineList(key("on_start"), incident.on_start),
    whileActive: compilation.defineList(key("while_active"), incident.while_active, hold),
    onTick: compilation.defineList(key("on_tick"), incident.on_tick),
    onResolve: incident.on_resolve?.length ? compilation.define(key("on_resolve"), onResolve) : 0,
  };
}
