// In a trial of an option's effects, the core forces each draw's outcome, and merges trials that reach one state.
import { indexCode, type Routine } from "./routine.ts";
import { type Cell, strideOf } from "./symbols.ts";
import { type Code, f64, i32, type Local } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

/** More than the entities of any kind. */
const ENTITY_STEP = 2 ** 17;
/** More than the draws of any list. */
const DRAW_STEP = 2 ** 16;

export class Trial {
  /** In the order of the text. */
  readonly reads: (Cell | Local)[] = [];
  /** The first of the reads that may come after the current point. */
  #from = 0;
  readonly #draws: { state: Code[]; from: number; lets: Local[] }[] = [];

  startStatement({ luck, self }: Routine): Code {
    const isInLoop = luck.stride > 1 || luck.holder !== self;
    if (!isInLoop) this.#from = this.reads.length;
    return callCore("trialStatement");
  }

  /** Reports the state at a draw, and yields the number that tells it from every other. */
  place({ luck, frames, lets }: Routine): Code {
    const state = frames.slice(1).map(({ index }) => callCore("trialValue", f64.fromI32(indexCode(index))));
    const draw = this.#draws.push({ state, from: this.#from, lets: [...lets.values()] });
    const pass = f64.mul(f64.fromU32(luck.slot), f64.const(ENTITY_STEP));
    const visit = f64.add(pass, f64.fromI32(indexCode(luck.holder.index)));
    return [state, f64.add(f64.mul(visit, f64.const(DRAW_STEP)), f64.const(draw))];
  }

  /** Completes each draw's state with whatever the list changes and may read after it. */
  finish(written: ReadonlySet<Cell>): void {
    for (const { state, from, lets } of this.#draws) {
      const read = new Set(this.reads.slice(from));
      const cells = [...written].filter((cell) => read.has(cell));
      for (const live of [
        ...lets.filter((local) => read.has(local)),
        ...(cells.some(hasBoundFormula) ? written : cells),
      ])
        state.push(reportState(live));
    }
  }
}

/** Such a bound may read any other cell. */
function hasBoundFormula({ role }: Cell): boolean {
  return role.type === "var" && (typeof role.min === "number" || typeof role.max === "number");
}

function reportState(live: Cell | Local): Code {
  if ("get" in live) return callCore("trialValue", live.get);
  return callCore("trialValues", [live.address, live.kind.entities.length, strideOf(live)].map(i32.const));
}
