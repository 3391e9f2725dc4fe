// Lays out the choices, so that `ask` can name them.

import { askOf } from "../compiler/check/asks.ts";
import { read } from "../compiler/ir/build.ts";
import type { ChoiceSymbol, OptionSymbol } from "../compiler/ir/choices.ts";
import { namesOverRuns } from "../compiler/ir/rosters.ts";
import type { Kind, Symbols } from "../compiler/ir/symbols.ts";
import { type Path, sortedEntries } from "../scenario/data.ts";
import { unknown } from "../scenario/suggest.ts";
import type { Compilation } from "./compilation.ts";
import type { Tallies } from "./tallies.ts";

/** A choice whose players have yet to be laid out. */
export type DeclaredChoice = Pick<ChoiceSymbol, "id" | "kind" | "tally" | "options">;

export function declareChoices(compilation: Compilation, tallies: Tallies): DeclaredChoice[] {
  const { document, symbols } = compilation;
  return sortedEntries(document.choices).map(([id, { scope = "world", options }]) => {
    const path = ["choices", id];
    const kind = scope === "world" ? symbols.world : symbols.kinds.get(scope);
    if (!kind)
      compilation.report({
        path: [...path, "scope"],
        message: unknown("scope", scope, ["world", ...symbols.kinds.keys()]),
      });
    if (Object.keys(options).length === 0)
      compilation.report({ path: [...path, "options"], message: "a choice needs at least one option" });
    return {
      id,
      kind: kind ?? symbols.world,
      tally: tallies.add({ type: "choice", id }),
      options: kind ? sortedEntries(options).map(([name]) => declareOption(compilation, tallies, id, name)) : [],
    };
  });
}

function declareOption(compilation: Compilation, tallies: Tallies, choice: string, id: string): OptionSymbol {
  const { when, score = 0, effects, each: name } = compilation.document.choices[choice].options[id];
  const path = ["choices", choice, "options", id];
  const kind = name === undefined ? undefined : coveredKind(compilation, [...path, "each"], name);
  const first = tallies.entries.length;
  for (const entity of kind ? namesOverRuns(kind) : [undefined])
    tallies.add({ type: "alternative", choice, id: entity === undefined ? id : `${id}.${entity}` });
  return {
    id,
    path,
    when,
    score: typeof score === "string" ? score : read(compilation.slot([...path, "score"], score)),
    effects: name !== undefined && !kind ? undefined : effects,
    each: kind && { name: name as string, kind },
    first,
  };
}

function coveredKinds({ kinds, piles, links }: Symbols): Map<string, Kind> {
  return new Map([...kinds, ...[...piles, ...links.values()].map(({ id, kind }) => [id, kind] as const)]);
}

function coveredKind(compilation: Compilation, path: Path, name: string): Kind | undefined {
  const known = coveredKinds(compilation.symbols);
  const kind = known.get(name.slice(name.lastIndexOf(".") + 1).trim());
  if (!kind) compilation.report({ path, message: unknown("kind, pile or link", name, known.keys()) });
  return kind;
}

/** Call once every list has been built. Such a choice is built all the same, so that its mistakes are reported. */
export function checkUnasked(compilation: Compilation): void {
  const unasked = [...compilation.symbols.choices.values()].filter(({ isAsked }) => !isAsked);
  for (const choice of unasked) {
    const path = ["choices", choice.id];
    compilation.define({ path, owner: choice.kind }, (checker) => askOf(checker, choice, checker.self, 0));
  }
  compilation.flush();
  for (const { id } of unasked.filter(({ isAsked }) => !isAsked)) {
    const message = `nothing asks this; write ask ${id} in a list, such as rules.tick`;
    compilation.report({ path: ["choices", id], atKey: true, warning: true, message });
  }
}
