// Scores an option that has no `score`: what its effects would add, weighed by the deck's `values`.
import { finiteNumber } from "../formula/compile.ts";
import { draws } from "../formula/functions/draws.ts";
import { hasFunction } from "../formula/functions/index.ts";
import type { Perform } from "../formula/list.ts";
import { readPlace } from "../formula/names.ts";
import { indexCode, offsetIn, type Place, type Routine, VALUE } from "../formula/routine.ts";
import { type Cell, cellName, strideOf } from "../formula/symbols.ts";
import { Trial } from "../formula/trial.ts";
import { type Code, copyMemory, F64, f64, i32, returns, when } from "../formula/wasm/code.ts";
import type { Address } from "../formula/wasm/image.ts";
import { callCore } from "../formula/wasm/module.ts";
import { bounded, COMBINE, compileAssignment, withTarget } from "../formula/writes.ts";
import { EXPECTATION_BYTES } from "../generated/layout.ts";
import { type Path, sortedEntries } from "../scenario/data.ts";
import { unknown } from "../scenario/suggest.ts";
import type { Compilation } from "./compilation.ts";
import type { Deck } from "./schema.ts";

/** Returns the formula that scores these effects, or 0 if they would all score nothing. */
export type Appraiser = (path: Path, effects: readonly string[] | undefined) => number;

/** What each unit added to a cell is worth: for one entity, or without `index` for all. */
interface Worth {
  cell: Cell;
  index?: number;
  worth: Address;
}

/** What weighing an option's draws costs, for the choice between this thread and a worker. */
const TYPICAL_STEPS = 2_000;

function mayDraw(text: string): boolean {
  return [...text.matchAll(/(\w+)\s*\(/g)].some(([, name]) => hasFunction(draws, name));
}

export function createAppraiser(compilation: Compilation, deckId: string, deck: Deck): Appraiser {
  const path = ["decks", deckId, "values"];
  const slots = sortedEntries(deck.values).map(([name, value]) => ({
    name,
    worth: compilation.slot([...path, name], value).address,
  }));
  if (slots.length === 0) return () => 0;

  const worths: Worth[] = [];
  compilation.onceDeclared(() => {
    const cells = valuedCells(compilation);
    for (const { name, worth } of slots) {
      const valued = cells.get(name);
      if (valued) worths.push({ ...valued, worth });
      else
        compilation.report({
          path: [...path, name],
          atKey: true,
          message: unknown("var or parameter", name, cells.keys()),
        });
    }
  });

  return (effectsPath, effects) => {
    if (!effects?.length) return 0;
    const written = new Set<Cell>();
    const played = (routine: Routine): Code => tryOut(compilation, routine, effects, worths, written);
    if (!effects.some(mayDraw)) {
      return compilation.define({ path: effectsPath }, (routine) => {
        const score = played(routine);
        const { save, restore } = backupsOf(compilation, written);
        return [save, score, restore];
      });
    }

    const trial = new Trial();
    let backups: Backups;
    // An outcome that fails ends its trial. It fails a run only if the run itself draws it.
    const formula = compilation.define({ path: effectsPath, trial, onFault: returns(VALUE.get) }, (routine) => {
      const score = played(routine);
      trial.finish(written);
      backups = backupsOf(compilation, written);
      return [backups.restore, score];
    });
    const { scratch } = compilation.memory;
    const workspace = compilation.shared(scratch, Trial, () => scratch.allocate(EXPECTATION_BYTES));
    return compilation.define({ path: effectsPath }, (routine) => {
      routine.spend(TYPICAL_STEPS);
      return [backups.save, callCore("expectedScore", i32.const(formula), i32.const(workspace)), backups.restore];
    });
  };
}

/** The worth of one playing of the effects. Each write is made, for later statements to see. */
function tryOut(
  compilation: Compilation,
  routine: Routine,
  effects: readonly string[],
  worths: readonly Worth[],
  written: Set<Cell>,
): Code {
  const score = VALUE;

  const appraise: Perform = (_, action) => {
    if (action.type !== "assign") return [];
    const { target, operator, timing } = action;
    if (target.type === "name" && routine.lets.has(target.name)) return compileAssignment(routine, action, false);
    return withTarget(routine, target, (place) => {
      const amount = routine.local(F64);
      const result = COMBINE[operator](readPlace(place), amount.get);
      const gain =
        { "+=": amount.get, "-=": f64.neg(amount.get) }[operator as string] ?? f64.sub(result, readPlace(place));
      const credit = (worth: Address): Code => score.set(f64.add(score.get, f64.mul(f64.load(worth), gain)));
      const isImmediate = timing?.type !== "over";
      if (operator === "=" || operator === "*=") routine.options.trial?.reads.push(place.cell);
      if (isImmediate) written.add(place.cell);
      return [
        amount.set(finiteNumber(routine, action.value)),
        worthsOf(place, worths).map(({ index, worth }) =>
          index === undefined ? credit(worth) : when(i32.eq(indexCode(place.index), i32.const(index)), credit(worth)),
        ),
        isImmediate ? f64.store(place.cell.address, bounded(place, routine.finite(result)), offsetIn(place)) : [],
      ];
    });
  };

  return [score.set(f64.const(0)), compilation.list(routine, routine.path, effects, appraise), score.get];
}

type Backups = Record<"save" | "restore", Code>;

function backupsOf({ memory }: Compilation, written: ReadonlySet<Cell>): Backups {
  const copies = [...written].map((cell) => {
    const { address, kind } = cell;
    const bytes = Math.max(0, strideOf(cell) * (kind.entities.length - 1) + 8);
    const backup = memory.tables.allocate(bytes);
    return { save: copyMemory(backup, address, bytes), restore: copyMemory(address, backup, bytes) };
  });
  return { save: copies.map(({ save }) => save), restore: copies.map(({ restore }) => restore) };
}

/** Of two names for one value, such as `gold` and `vars.gold`, the later counts. */
function worthsOf({ cell }: Place, worths: readonly Worth[]): Worth[] {
  return [...new Map(worths.filter((worth) => worth.cell === cell).map((worth) => [worth.index, worth])).values()];
}

/** World-level names and paths, `kind.name` for what each entity of a kind has, and the paths of a model's entities. */
function valuedCells({ symbols }: Compilation): Map<string, Omit<Worth, "worth">> {
  type Named = [string, Omit<Worth, "worth">];
  const ofKinds = [...symbols.kinds.values()].flatMap((kind) =>
    [...kind.cells].map(([name, cell]): Named => [`${kind.id}.${name}`, { cell }]),
  );
  const ofWorld = [...symbols.world.cells, ...symbols.paths].map(([name, cell]): Named => [name, { cell }]);
  const ofEntities = [...symbols.tablesOfEntities.values()].flatMap(({ kind, index }) =>
    [...kind.cells.values()].map((cell): Named => [cellName(cell, index), { cell, index }]),
  );
  const all = [...ofKinds, ...ofWorld, ...ofEntities];
  return new Map(all.filter(([, { cell }]) => cell.role.type !== "fixed" && cell.role.type !== "flag"));
}
