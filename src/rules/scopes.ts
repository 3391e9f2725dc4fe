import { coverage, forEach } from "../formula/entities.ts";
import { indexCode, type Routine } from "../formula/routine.ts";
import type { Kind } from "../formula/symbols.ts";
import { type Code, f64, I32, i32, select } from "../formula/wasm/code.ts";
import type { Values } from "../formula/wasm/image.ts";
import { callFormula } from "../formula/wasm/module.ts";
import * as core from "../generated/layout.ts";
import type { Compilation } from "./compilation.ts";
import { compileIncidents, incidentScopes } from "./incidents.ts";
import type { Roll } from "./rolls.ts";
import type { Tallies } from "./tallies.ts";

const PATH = ["incidents"];
/** The memory that V8 needs to compile a function grows with the square of its rolls. */
const ROLLS_IN_A_FUNCTION = 256;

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
    if (rolls.length > 0) allRolls.push(...(kind.parent ? [forEveryEntity(compilation, kind, rolls)] : rolls));
    compilation.stepsPerTick += kind.entities.length * (1 + ids.length);
    const hasOnTick = ids.some((id) => document.incidents[id].on_tick?.length);
    return { size: kind.entities.length, tick: ticks.get(kind), incidents, hasOnTick };
  });

  const ticking = scopes.filter(({ tick }) => tick);
  return {
    scopes: memory.tables.list(core.Scope, scopes),
    tickingKinds: memory.tables.list(core.Scope, ticking),
    hasKinds: ticking.length > 0,
    hasIncidents: scopeOfIncident.length > 0,
    rollIncidents: allRolls.length > 0 ? define(compilation, symbols.world, allRolls) : 0,
  };
}

/** Runs the rolls that `body` passes to its argument, and leaves the earliest of their next moments. */
function earliest(routine: Routine, body: (take: (roll: Code) => Code) => Code): Code {
  const [due, next] = [routine.local(I32), routine.local(I32)];
  const take = (roll: Code): Code => due.set(select(next.tee(roll), due.get, i32.lt(next.get, due.get)));
  return [due.set(i32.const(core.FOREVER)), body(take), due.get];
}

function define(compilation: Compilation, owner: Kind, all: readonly Roll[]): number {
  const rolls = all.length > ROLLS_IN_A_FUNCTION ? inParts(compilation, owner, all) : all;
  return compilation.define({ path: PATH, owner }, (routine) =>
    f64.fromI32(earliest(routine, (take) => rolls.map((roll) => take(roll(routine))))),
  );
}

function inParts(compilation: Compilation, owner: Kind, rolls: readonly Roll[]): Roll[] {
  const parts: Roll[] = [];
  for (let first = 0; first < rolls.length; first += ROLLS_IN_A_FUNCTION) {
    const part = define(compilation, owner, rolls.slice(first, first + ROLLS_IN_A_FUNCTION));
    parts.push((routine) => i32.fromF64(callFormula(part, indexCode(routine.self.index))));
  }
  return parts;
}

function forEveryEntity(compilation: Compilation, kind: Kind, rolls: readonly Roll[]): Roll {
  const rollForOne = define(compilation, kind, rolls);
  return (routine) =>
    earliest(routine, (take) =>
      forEach(routine, coverage(routine, kind), (entity) => take(i32.fromF64(callFormula(rollForOne, entity)))),
    );
}
