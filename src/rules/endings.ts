import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { block, choose, constant } from "../compiler/ir/build.ts";
import type { Values } from "../compiler/ir/image.ts";
import { make } from "../compiler/ir/nodes.ts";
import { DROPPED } from "../compiler/ir/symbols.ts";
import * as core from "../generated/layout.ts";
import { valueAt } from "../scenario/data.ts";
import { unknown } from "../scenario/suggest.ts";
import { type Compilation, enabledEntries } from "./compilation.ts";
import type { Model } from "./model.ts";

/** In the core's order. */
export const BUILTIN_ENDINGS: readonly string[] = Object.keys(core.Builtin).map((name) => name.toLowerCase());

/** The first 48 bits of the id's SHA-256, which an f64 holds exactly. */
export function digestCode(id: string): number {
  return sha256(utf8ToBytes(id))
    .slice(0, 6)
    .reduce((code, byte) => code * 256 + byte, 0);
}

/** Also returns the ids in the order by which results number them. */
export function compileEndings(compilation: Compilation): { ids: string[]; program: Values<typeof core.Program> } {
  const { document, memory, symbols } = compilation;
  for (const id of Object.keys(document.endings)) {
    symbols.endings.set(id, DROPPED);
    if (!BUILTIN_ENDINGS.includes(id)) continue;
    compilation.report({
      path: ["endings", id],
      atKey: true,
      message: `"${id}" is a built-in ending; choose another id`,
    });
  }

  const own = enabledEntries(document.endings);
  const ids = [...BUILTIN_ENDINGS, ...own.map(([id]) => id)];
  const endings = memory.state.list(
    core.Ending,
    ids.map((id) => ({ code: digestCode(id) })),
  );
  for (const [index, id] of ids.entries()) symbols.endings.set(id, index);

  const winners = own.map(([, ending]) => ending.winner);
  for (const [index, [id, { priority = 0, winner }]] of own.entries()) {
    const record = endings.item(BUILTIN_ENDINGS.length + index, core.Ending.size);
    compilation.slot(["endings", id, "priority"], priority, {
      address: record.plus(core.Ending.fields.priority.offset),
    });
    if (winner === undefined) continue;
    record.assign(core.Ending, { winner: 1 + winners.indexOf(winner) });
    checkWinner(compilation, id, winner);
  }

  if (own.length === 0) return { ids, program: { endings } };
  const offerEndings = compilation.define({ path: ["endings"] }, (checker) => {
    const offers = own.map(([id, { when }], index) => {
      const offer = make("callCore", "void", [constant(BUILTIN_ENDINGS.length + index, "integer")], {
        name: "offerEnding",
      });
      return choose(checker.condition(["endings", id, "when"], when), offer);
    });
    return block(offers);
  });
  return { ids, program: { endings, offerEndings } };
}

/** Call once the results are compiled, since a metric that watches the run puts its own formula in this one's place. */
export function screenEndings(
  { document, memory }: Compilation,
  { base, screensEndings }: Pick<Model, "base" | "screensEndings">,
  offerEndings: unknown,
): void {
  const areOwn = enabledEntries(document.endings).every(
    ([id, { when }]) => when === valueAt(base, ["endings", id, "when"]),
  );
  if (screensEndings && areOwn && memory.programField("offerEndings").integer === offerEndings)
    memory.program.assign(core.Program, { screensEndings });
}

/** An entity, or all the copies of one. In a scenario without entities, any name serves as a side. */
function checkWinner(compilation: Compilation, id: string, winner: string): void {
  const { entities } = compilation.symbols;
  if (entities.size === 0 || entities.has(winner) || entities.has(`${winner}_0`)) return;
  const [{ kind }] = entities.values();
  const noun = kind.paths ? kind.id : "entity";
  compilation.report({ path: ["endings", id, "winner"], message: unknown(noun, winner, entities.keys()) });
}
