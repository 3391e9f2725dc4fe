import { coverage, forEach } from "../formula/entities.ts";
import type { Routine } from "../formula/routine.ts";
import type { Kind } from "../formula/symbols.ts";
import { type Code, drop, f64 } from "../formula/wasm/code.ts";
import type { Values } from "../formula/wasm/image.ts";
import { callFormula } from "../formula/wasm/module.ts";
import * as core from "../generated/layout.ts";
import type { Compilation } from "./compilation.ts";
import { compileIncidents, incidentScopes, type Roll } from "./incidents.ts";
import type { Tallies } from "./tallies.ts";

const PATH = ["incidents"];

/** The world, then each kind: its tick list, as already defined, and its incidents. */
export function compileScopes(
  compilation: Compilation,
  ticks: ReadonlyMap<Kind, number>,
  tallies: Tallies,
): Values<typeof core.Program> {
  const { document, memory, symbols } = compilation;
  const scopeOfIncident = [...incidentScopes(compilation)];
  const allRolls: Roll[] = [];

  const scopes = [symbols.world, ...symbols.kinds.values()].map((kind) => {
    const ids = scopeOfIncident.filter(([, scope]) => scope === kind).map(([id]) => id);
    const { incidents, rolls } = compileIncidents(compilation, kind, ids, tallies);
    if (rolls.length > 0) allRolls.push(kind.parent ? forEveryEntity(compilation, kind, rolls) : inTurn(rolls));
    compilation.stepsPerTick += kind.entities.length * (1 + ids.length);
    const hasOnTick = ids.some((id) => document.incidents[id].on_tick?.length);
    return { size: kind.entities.length, tick: ticks.get(kind), incidents, hasOnTick };
  });

  return {
    scopes: memory.tables.list(core.Scope, scopes),
    hasKinds: symbols.kinds.size > 0,
    hasIncidents: scopeOfIncident.length > 0,
    rollIncidents: allRolls.length > 0 ? define(compilation, symbols.world, allRolls) : 0,
  };
}

function inTurn(rolls: readonly Roll[]): Roll {
  return (routine) => rolls.map((roll) => roll(routine));
}

function define(compilation: Compilation, owner: Kind, rolls: readonly Roll[]): number {
  return compilation.define({ path: PATH, owner }, (routine) => [inTurn(rolls)(routine), f64.const(0)]);
}

function forEveryEntity(compilation: Compilation, kind: Kind, rolls: readonly Roll[]): Roll {
  const rollForOne = define(compilation, kind, rolls);
  return (routine: Routine): Code =>
    forEach(routine, coverage(routine, kind), (entity) => drop(callFormula(rollForOne, entity)));
}
