import type { Checker } from "../compiler/check/checker.ts";
import type { Address, Values } from "../compiler/ir/image.ts";
import { type FunctionOptions, make, type Node } from "../compiler/ir/nodes.ts";
import { DROPPED, type IncidentSymbol, type Kind } from "../compiler/ir/symbols.ts";
import * as core from "../generated/layout.ts";
import { listOf } from "../scenario/script.ts";
import { unknown } from "../scenario/suggest.ts";
import { type Compilation, enabledEntries } from "./compilation.ts";
import { ANY, CLOCK, type SavedField } from "./manifest.ts";
import { compileRoll, type Roll } from "./rolls.ts";
import { savedFields, savedTally } from "./saved-fields.ts";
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
    compilation.manifest.keep(() => savedIncidentFields(id, symbol));
    symbol.record.assign(core.Incident, {
      tally,
      once,
      population: kind.roster?.record,
      occurrences: symbol.occurrences,
      group: group === undefined ? 0 : compilation.shared(incidents, group, () => memory.state.record(core.Group)),
      ...compileLife(compilation, id, incident, symbol),
    });
    return compileRoll(compilation, id, incident, symbol) ?? [];
  });
  return { incidents, rolls };
}

function savedIncidentFields(id: string, { kind, occurrences, tally }: IncidentSymbol): SavedField[] {
  const domains = { active: ANY, readyAt: CLOCK, cooledAt: CLOCK, startedAt: CLOCK, endsAt: CLOCK };
  return [
    savedTally(`incidents.${id}`, "times", tally),
    ...kind.entities.flatMap((scope, index) =>
      savedFields(`incidents.${id}.${scope}`, core.Occurrence, occurrences.item(index, core.Occurrence.size), domains),
    ),
  ];
}

/** What happens from its start to its resolution. */
function compileLife(
  compilation: Compilation,
  id: string,
  incident: Incident,
  symbol: IncidentSymbol,
): Values<typeof core.Incident> {
  const key = (name: keyof Incident): FunctionOptions => ({
    path: ["incidents", id, name],
    owner: symbol.kind,
    isSeldom: name !== "on_tick" && name !== "until",
  });
  const onResolve = (checker: Checker): Node => {
    // It can resolve twice in a tick: once from before, and again after a new start.
    const isSecond = make("startedNow", "truth", [checker.self], { incident: symbol });
    return make("pass", "void", [isSecond, compilation.list(checker, incident.on_resolve ?? [])], { count: 2 });
  };
  return {
    duration: compilation.defineQuantity(
      key("duration"),
      incident.duration ?? (incident.until === undefined ? 1 : undefined),
    ),
    cooldown: compilation.defineQuantity(key("cooldown"), incident.cooldown),
    until: compilation.defineCondition(key("until"), incident.until),
    onStart: compilation.defineList(key("on_start"), incident.on_start),
    whileActive: compilation.defineList(key("while_active"), incident.while_active, true),
    onTick: compilation.defineList(key("on_tick"), incident.on_tick),
    onResolve: listOf(incident.on_resolve).length > 0 ? compilation.define(key("on_resolve"), onResolve) : 0,
  };
}
