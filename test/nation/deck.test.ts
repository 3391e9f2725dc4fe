// What the republic's cards must be, as a body of writing and as a deck.
import { expect, test } from "vitest";
import { cli, cliJson, folder } from "../support/cli.ts";

const LANGUAGES = ["en", "fr"];
const { cards } = await cliJson(["show", "nation/republic"]);
const entries = Object.entries(cards);

test("there are at least 860, each with a sender and two answers that do something", () => {
  const isWhole = ({ sender, options }) => sender && options.yes.effects.length > 0 && options.no.effects.length > 0;
  expect(entries.length).toBeGreaterThanOrEqual(860);
  expect(entries.filter(([, card]) => !isWhole(card))).toEqual([]);
});

test("nothing is untranslated, undealt or unset", async () => {
  expect(await cli(["validate", "nation/republic", "--strict"])).toMatchObject({ code: 0, stderr: "" });
});

test.each(LANGUAGES)("no two share a title in %s", (language) => {
  const titles = entries.map(([, card]) => card.title[language].toLowerCase());
  expect(titles.filter((title, index) => titles.indexOf(title) < index)).toEqual([]);
});

function triplesOf(text) {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return new Set(words.slice(2).map((_, index) => words.slice(index, index + 3).join(" ")));
}

test.each(LANGUAGES)("no two texts in %s share over a third of their word triples", (language) => {
  const holders = new Map();
  const triples = entries.map(([id, card]) => [id, triplesOf(card.text[language])]);
  for (const [id, own] of triples) for (const triple of own) holders.set(triple, [...(holders.get(triple) ?? []), id]);

  const alike = triples.flatMap(([id, own]) => {
    const shared = new Map();
    for (const other of [...own].flatMap((triple) => holders.get(triple)))
      shared.set(other, (shared.get(other) ?? 0) + 1);
    return [...shared].filter(([other, count]) => other !== id && count > own.size / 3).map(([other]) => [id, other]);
  });
  expect(alike).toEqual([]);
});

test("in 1,000 passive terms no week is empty, and none sees a third of the deck", async () => {
  const timesOf = (ids) => ids.map((id) => `times(${id})`).join(" + ");
  const metrics = {};
  // In parts, since a formula's length is limited.
  const sumOf = (name, ids) => {
    const parts = Array.from({ length: Math.ceil(ids.length / 50) }, (_, part) => `${name}_${part}`);
    for (const [part, key] of parts.entries()) metrics[key] = timesOf(ids.slice(50 * part, 50 * part + 50));
    return parts.join(" + ");
  };
  const idsIn = (deck) => entries.filter(([, card]) => card.deck === deck).map(([id]) => id);
  const [weekly, crises] = [sumOf("weekly", idsIn("weekly")), sumOf("crises", idsIn("crises"))];
  const gates = {
    every_week: { value: `rate(${weekly} == floor(ticks / 7))`, min: 1 },
    most_seen: { value: `quantile(${weekly} + ${crises}, 1)`, min: 260, max: Math.floor((entries.length - 1) / 3) },
  };
  const cwd = folder({ "count.json": JSON.stringify({ metrics, gates }) });
  const overlays = ["--with", "nation/strategies/passive", "--with", "count.json"];
  const result = await cliJson(["run", "nation/republic", ...overlays, "--runs", "1000", "--jobs", "1"], cwd);
  expect(result.gates.map(({ id, passed }) => [id, passed])).toEqual([
    ["every_week", true],
    ["most_seen", true],
    ["survival", true],
  ]);
});
