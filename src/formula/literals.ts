// A deck says `opinion -= 3 over 30` hundreds of times. Such a line means the same anywhere, so it is built once.
import type { Line } from "./blocks.ts";
import { type Routine, SITE } from "./routine.ts";
import type { Assignment, Statement } from "./statement.ts";
import { Stage } from "./symbols.ts";
import { type Code, flattened } from "./wasm/code.ts";
import { compileAssignment } from "./writes.ts";

/** The code of a line that has been built before, which finds its site in a local, and what it costs. */
export interface Literal {
  code: Code;
  size: number;
  faults: number;
}

/** An assignment to a name with nothing but numbers in it. */
export function isLiteral(statement: Statement): statement is Assignment {
  if (statement.type !== "assign" || statement.condition) return false;
  const { target, value, timing } = statement;
  return target.type === "name" && value.type === "number" && (!timing || timing.ticks.type === "number");
}

/** True where every name is the world's, and a write needs no locals of its own. */
export function isPlainPlace({ unit, frames, self, lets, stage, options }: Routine): boolean {
  const isWorlds = frames.length === 1 && !self.kind.parent && lets.size === 0;
  return isWorlds && stage === Stage.Playing && !options.onFault && !unit.traced;
}

export function compileLiteral(routine: Routine, { path, text }: Line, assignment: Assignment): Code {
  const { literals } = routine.unit;
  const known = literals.get(assignment);
  if (known) {
    routine.spend(known.size);
    routine.faults += known.faults;
    return [SITE.set(routine.addSite(path, text)), known.code];
  }

  const { size, faults } = routine;
  const build = (): Code => {
    const setSite = SITE.set(routine.site);
    routine.site = SITE.get;
    const code = flattened(compileAssignment(routine, assignment, false));
    literals.set(assignment, { code, size: routine.size - size, faults: routine.faults - faults });
    return [setSite, code];
  };
  return routine.at(path, text, build, []);
}
