import type { Kind } from "../formula/symbols.ts";
import type { Values } from "../formula/wasm/image.ts";
import * as core from "../generated/layout.ts";
import type { Compilation } from "./compilation.ts";
import { compileIncidents, incidentScopes } from "./incidents.ts";
import type { Tallies } from "./tallies.ts";

/** The world, then each kind: its tick list, as already defined, and its incidents. */
export function compileScopes(
  compilation: Compilation,
  ticks: ReadonlyMap<Kind, number>,
  tallies: Tallies,
): Values<typeof core.Program> {
  const { document, memory, symbols } = compilation;
  const kinds = [symbols.world, ...symbols.kinds.values()];
  const scopes = memory.state.emptyList(kinds.length, core.Scope.size);
  const incidents = [...incidentScopes(compilation)];

  for (const [index, kind] of kinds.entries()) {
    const scope = scopes.item(index, core.Scope.size);
    const ids = incidents.filter(([, owner]) => owner === kind).map(([id]) => id);
    scope.assign(core.Scope, {
      size: kind.entities.length,
      tick: kind.parent ? ticks.get(kind) : compilation.defineList({ path: ["rules", "tick"] }, document.rules.tick),
      ...compileIncidents(compilation, kind, ids, scope, tallies),
    });
    compilation.stepsPerTick += kind.entities.length * (1 + ids.length);
  }
  return { scopes, hasIncidents: incidents.length > 0 };
}
