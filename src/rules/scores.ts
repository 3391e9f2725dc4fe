// Scores an option that has no `score`: what its effects would add, weighed by the deck's `values`.
import { block, constant, declare, get, read } from "../compiler/ir/build.ts";
import { Effect, type Local, make, type Node } from "../compiler/ir/nodes.ts";
import { cellName, isWritable } from "../compiler/ir/symbols.ts";
import { forceDraws, scoring, type Worth } from "../compiler/passes/score.ts";
import { sortedEntries } from "../scenario/data.ts";
import { unknown } from "../scenario/suggest.ts";
import type { Compilation } from "./compilation.ts";
import type { Deck } from "./schema.ts";

/** Takes the formula of an option's effects, and returns one that scores them. Either may be 0, for none. */
export type Scorer = (effects: number) => number;

/** What weighing an option's draws costs, for the choice between this thread and a worker. */
const TYPICAL_STEPS = 2_000;

export function createScorer(compilation: Compilation, deckId: string, deck: Deck): Scorer {
  const path = ["decks", deckId, "values"];
  const slots = sortedEntries(deck.values).map(([name, value]) => ({
    name,
    worth: read(compilation.slot([...path, name], value)),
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

  return (effects) => effects && defineScore(compilation, effects, worths);
}

/** The effects are tried out and taken back. */
function defineScore(compilation: Compilation, formula: number, worths: readonly Worth[]): number {
  const effects = compilation.functionAt(formula);
  const { path } = effects;
  return compilation.define({ path, isSilent: true }, (checker) => {
    const score: Local = { type: "number" };
    const { list, written } = scoring(effects.body, worths, score, (called) => compilation.functionAt(called));
    const [backup, restore] = (["backup", "restore"] as const).map((op) =>
      block(
        written.map((one) =>
          "bytes" in one ? make(`${op}Span`, "void", [], { span: one }) : make(op, "void", [], { cell: one }),
        ),
      ),
    );
    const tryOut = (body: Node): Node => block([declare(score, constant(0)), body, get(score)]);
    checker.steps += effects.steps;
    // A spawn that would find no room must not end a run that only considers it.
    const mayFail = list.effects & Effect.Draws || written.some((one) => "serials" in one);
    if (!mayFail) return block([backup, declare(score, tryOut(list)), restore, get(score)]);

    // An outcome that fails ends its trial. It fails a run only if the run itself draws it.
    const trial = compilation.define({ path, isTrial: true, isSilent: true, onFault: get(score) }, () =>
      block([restore, tryOut(forceDraws(list, written))]),
    );
    checker.steps += TYPICAL_STEPS;
    return block([backup, declare(score, make("expectation", "number", [], { formula: trial })), restore, get(score)]);
  });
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
  return new Map(all.filter(([, { cell }]) => isWritable(cell)));
}
