import { List } from "../run/list";
import { Formula } from "./formula";
import { Incident } from "./incidents";
import { catchUp, Population } from "./populations";
import { program } from "./program";
import { runList } from "./requests";

/** The world, as a scope of one, or all the entities of one kind. */
@unmanaged
export class Scope {
  size: i32;
  /** A kind's tick list. The world's is `program.tick`. */
  tick: Formula;
  incidents: List<Incident>;
  hasOnTick: bool;
  /** Set if its entities can be spawned or removed. */
  population: Population | null;

  /** No entity has this index or a later one. */
  @inline
  get end(): i32 {
    const population = this.population;
    return population ? population.census.end : this.size;
  }
}

export function runKinds<T>(): void {
  const scopes = program.tickingKinds;
  for (let i = 0; i < scopes.length; i++) {
    const scope = scopes.at(i);
    const population = scope.population;
    if (population) runSettled<T>(scope.tick, population);
    else for (let entity = 0; entity < scope.size; entity++) runList<T>(scope.tick, entity);
  }
}

/** Those that were there before this tick, and still are. */
function runSettled<T>(list: Formula, population: Population): void {
  const census = catchUp(population);
  const settled = u32(census.lastSettled);
  for (let entity = 0, end = census.end; entity < end; entity++) {
    if (u32(population.serial(entity) - 1) < settled) runList<T>(list, entity);
  }
}
