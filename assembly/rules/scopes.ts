import { List } from "../run/list";
import { Formula } from "./formula";
import { Incident } from "./incidents";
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
}

export function runKinds<T>(): void {
  const scopes = program.tickingKinds;
  for (let i = 0; i < scopes.length; i++) {
    const scope = scopes.at(i);
    for (let entity = 0; entity < scope.size; entity++) runList<T>(scope.tick, entity);
  }
}
