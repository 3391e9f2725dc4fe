import { block, constant, declare, get, set } from "../compiler/ir/build.ts";
import type { Values } from "../compiler/ir/image.ts";
import { type Local, make, type Node } from "../compiler/ir/nodes.ts";
import type { Kind } from "../compiler/ir/symbols.ts";
import * as core from "../generated/layout.ts";
import { listOf } from "../scenario/script.ts";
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
    const hasOnTick = ids.some((id) => listOf(document.incidents[id].on_tick).length > 0);
    const population = kind.roster?.record.assign(core.Population, { incidents });
    return { size: kind.entities.length, tick: ticks.get(kind), incidents, hasOnTick, population };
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

const NEVER = constant(core.FOREVER, "integer");
const earliest = (clocks: Node[]): Node => make("earliest", "integer", clocks);

function define(compilation: Compilation, owner: Kind, all: readonly Roll[]): number {
  const rolls = all.length > ROLLS_IN_A_FUNCTION ? inParts(compilation, owner, all) : all;
  return compilation.define({ path: PATH, owner }, (checker) =>
    earliest([NEVER, ...rolls.map((roll) => roll(checker))]),
  );
}

function inParts(compilation: Compilation, owner: Kind, rolls: readonly Roll[]): Roll[] {
  const parts: Roll[] = [];
  for (let first = 0; first < rolls.length; first += ROLLS_IN_A_FUNCTION) {
    const part = define(compilation, owner, rolls.slice(first, first + ROLLS_IN_A_FUNCTION));
    parts.push(({ self }) => compilation.call(part, self, "integer"));
  }
  return parts;
}

function forEveryEntity(compilation: Compilation, kind: Kind, rolls: readonly Roll[]): Roll {
  const rollForOne = define(compilation, kind, rolls);
  return (checker) => {
    const due: Local = { type: "integer" };
    const roll = (entity: Node): Node =>
      set(due, earliest([get(due), compilation.call(rollForOne, entity, "integer")]));
    return block([declare(due, NEVER), checker.each(kind, roll), get(due)]);
  };
}
