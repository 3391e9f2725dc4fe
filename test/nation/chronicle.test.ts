import { expect, test } from "vitest";
import { listPresets, PRESETS } from "../../src/presets.ts";
import { cli, folder } from "../support/cli.ts";
import { govern, nation } from "./support.ts";

const TERM = {
  term: { days: 100 },
  treasury: { debt: 50 },
  dangers: { default: { warn_above: 55 } },
  decks: { weekly: { every: 7, answer: "yes" } },
  decisions: { budget: { when: "tick == 91", sets: { "tax.vat": [0, 50] }, answer: ["tax.vat = 20"] } },
  cards: {
    dam: {
      deck: "weekly",
      once: true,
      title: { en: "A dam", fr: "Un barrage" },
      options: {
        yes: {
          label: { en: "Build it", fr: "Le bâtir" },
          effects: ["debt += 10", "order += 6 over 30", "bias.economy += 1 for 20"],
        },
      },
    },
  },
};

async function told(...flags) {
  const { stdout } = await cli(["replay", "term.json", ...flags], folder({ "term.json": nation(TERM).text }));
  return stdout.split("\n").map((line) => line.replace(/ +/g, " ").trim());
}

test("the terminal tells each card once, with its effects, under the figures of each quarter", async () => {
  expect((await told()).slice(2, 10)).toEqual([
    "Year 1, quarter 1: opinion 50, stability 50, unrest 50, loyalty 50, growth 0.0%, debt 50%",
    "Day 6 A dam. Answer: Build it.",
    "debt += 10; order += 6 over 30; bias.economy += 1 for 20",
    "Day 7 The lenders fear a default. An emergency session opens.",
    "",
    "Year 1, quarter 2: opinion 50, stability 50, unrest 50, loyalty 50, growth 0.0%, debt 60%",
    "Day 91 A new budget is signed.",
    "tax.vat 0 -> 20",
  ]);
});

test("it tells them in French too, and under --why it gives every share", async () => {
  const [french, why] = await Promise.all([told("--lang", "fr"), told("--why", "order")]);
  expect(french.join("\n")).toMatch(/trimestre 1.*Un barrage\. Réponse : Le bâtir\..*créanciers.*Score \d+,\d, note/s);
  expect(why.filter((line) => line.includes("a share of"))).toHaveLength(30);
});

test("the shares of a spread are routine, and the card's other changes are not", async () => {
  const changes = (await govern(100, TERM)).events.filter(({ cause }) => cause?.type === "card");
  expect(changes.filter(({ routine }) => routine).map(({ name }) => name)).toEqual(Array(30).fill("order"));
});

test("the list has the republic and its strategies, and none of its parts", async () => {
  const names = (await listPresets()).map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["nation/republic", "nation/strategies/planner"]));
  const parts = [...PRESETS.keys()].filter((name) => /^nation\/(cards\/|plan$|titles$)/.test(name));
  expect(parts.length).toBeGreaterThan(10);
  expect(parts.filter((name) => names.includes(name))).toEqual([]);
});
