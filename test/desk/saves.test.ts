import fc from "fast-check";
import { expect, test } from "vitest";
import { decode, encode, MAX_SAVE_LENGTH, SaveError } from "../../web/desk/saves/codec.ts";
import { readSave, restoreTerm, writeSave } from "../../web/desk/saves/save.ts";
import { begin, MIDTERM, paying, playUntil, republic, withCards } from "./support.ts";

async function reasonFor(text) {
  const error = await restoreTerm(await republic(), text).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SaveError);
  return error.reason;
}

function edited(edit) {
  const data = decode(MIDTERM);
  edit(data);
  return encode(data);
}

test("the kept mid-game save opens at its budget, and plays to an ending", async () => {
  const { term } = await restoreTerm(await republic(), MIDTERM);
  expect([term.day, term.waiting.id, term.journal.country]).toEqual([910, "budget", "Haute-Ulnavie"]);
  expect(term.game.read("opinion")).toBeCloseTo(term.journal.history.opinion.at(-1), -0.5);
  expect(playUntil(term).game.metrics.score).toBeGreaterThan(0);
});

test.each(["card", "decision", "telegram", undefined])(
  "saved while waiting for %s, a term goes on identically",
  async (type) => {
    const starving = paying(0.4);
    const term = playUntil(await begin(republic()), ({ day, waiting }) => day > 20 && waiting?.type === type, starving);
    const { term: restored, isRepaired } = await restoreTerm(await republic(), writeSave(term));
    expect([restored.waiting, restored.game.ending, isRepaired]).toEqual([term.waiting, null, false]);
    for (const one of [term, restored]) playUntil(one, undefined, starving);
    expect([restored.game.metrics, restored.journal]).toEqual([term.game.metrics, term.journal]);
  },
);

test("any text survives, even wrapped, and any change of one character or any cut is caught", () => {
  const property = fc.property(fc.string({ unit: "grapheme" }), fc.nat(), (country, place) => {
    const text = encode({ country });
    const at = place % text.length;
    expect(decode(text.replace(/.{7}/g, "$&\r\n "))).toEqual({ country });
    expect(() => decode(text.slice(0, at))).toThrow(SaveError);
    expect(() => decode(text.slice(0, at) + (text[at] === "a" ? "b" : "a") + text.slice(at + 1))).toThrow(SaveError);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["empty", " \n"],
  ["foreign", "format = 1"],
  ["large", "D".repeat(MAX_SAVE_LENGTH + 1)],
  ["checksum", MIDTERM.slice(0, -40)],
  ["newer", edited((save) => save.format++)],
  ["newer", edited((save) => save.game.format++)],
  ["invalid", encode(null)],
  ["invalid", edited((save) => delete save.journal.history.debt)],
  ["invalid", edited((save) => Object.assign(save.journal, { pronouns: "we" }))],
  ["invalid", edited((save) => Object.assign(save.game, { ticks: -1 }))],
])("bad save %# is refused as %s", async (reason, text) => {
  expect(await reasonFor(text)).toBe(reason);
});

test("a save goes through the migrations from its own format on, in order", () => {
  const appending = (letter) => (save) => ({
    ...save,
    journal: { ...save.journal, country: save.journal.country + letter },
  });
  const countryAt = (format) =>
    readSave(
      edited((save) => Object.assign(save, { format })),
      [appending("2"), appending("3")],
    ).journal.country;
  expect([1, 2, 3].map(countryAt)).toEqual(["Haute-Ulnavie23", "Haute-Ulnavie3", "Haute-Ulnavie"]);
});

test("cards that are gone leave the desk and the journal", async () => {
  const before = withCards({ first: ["debt += 1"], second: ["debt += 1"] });
  const saved = writeSave(playUntil(await begin(before), ({ day }) => day === 13));
  const { term, isRepaired } = await restoreTerm(await withCards({ other: [] }), saved);
  expect([isRepaired, term.waiting, term.journal.decisions]).toEqual([true, null, []]);
  expect(playUntil(term, ({ waiting }) => waiting).waiting.id).toBe("other");
});
