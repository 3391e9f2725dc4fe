// Scores an option that has no `score`: what its effects would add, weighed by the deck's `values`.
import { finiteNumber } from "../formula/compile.ts";
import { type Perform, repeat } from "../formula/list.ts";
import type { Cell } from "../formula/symbols.ts";
import { F64, f64 } from "../formula/wasm/code.ts";
import type { Address } from "../formula/wasm/image.ts";
import { compileAssignment, withTarget } from "../formula/writes.ts";
import { dotted, type Path, sortedEntries } from "../scenario/data.ts";
import { unknown } from "../scenario/suggest.ts";
import type { Compilation } from "./compilation.ts";
import type { Deck } from "./schema.ts";

/** Returns the formula that scores these effects, or 0 if they would all score nothing. */
export type Appraiser = (path: Path, effects: readonly string[] | undefined) => number;

/** Random effects are judged by their average over this many trials, on luck that the real run never uses. */
const TRIALS = 64;
const DRAW = /\b(uniform|normal|lognormal|triangular|exponential|poisson|binomial|chance|dice|pick)\s*\(/;

export function createAppraiser(compilation: Compilation, deckId: string, deck: Deck): Appraiser {
  const path = ["decks", deckId, "values"];
  const slots = sortedEntries(deck.values).map(([name, value]) => ({
    name,
    worth: compilation.slot([...path, name], value).address,
  }));
  if (slots.length === 0) return () => 0;

  const worthOf = new Map<Cell, Address>();
  compilation.onceDeclared(() => {
    const cells = valuedCells(compilation);
    for (const { name, worth } of slots) {
      const cell = cells.get(name);
      if (cell) worthOf.set(cell, worth);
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
    return compilation.define({ path: effectsPath, label: `appraisal:${dotted(effectsPath)}` }, (routine) => {
      const score = routine.local(F64);
      const appraise: Perform = (_, action) => {
        if (action.type !== "assign") return [];
        if (action.target.type === "name" && routine.lets.has(action.target.name))
          return compileAssignment(routine, action, false);
        return withTarget(routine, action.target, ({ cell }) => {
          const worth = worthOf.get(cell);
          if (!worth || (action.operator !== "+=" && action.operator !== "-=")) return [];
          const add = action.operator === "+=" ? f64.add : f64.sub;
          return score.set(add(score.get, f64.mul(f64.load(worth), finiteNumber(routine, action.value))));
        });
      };
      const trials = effects.some((effect) => DRAW.test(effect)) ? TRIALS : 1;
      const sum = repeat(routine, trials, () => compilation.list(routine, effectsPath, effects, appraise));
      return [sum, f64.div(score.get, f64.const(trials))];
    });
  };
}

/** World-level names and paths, and `kind.name` for what each entity of a kind has. */
function valuedCells({ symbols }: Compilation): Map<string, Cell> {
  const ofKinds = [...symbols.kinds.values()].flatMap((kind) =>
    [...kind.cells].map(([name, cell]): [string, Cell] => [`${kind.id}.${name}`, cell]),
  );
  return new Map([...ofKinds, ...symbols.paths, ...symbols.world.cells]);
}
