import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { oversightsOf } from "../../src/rules/oversights.ts";
import { missingTranslations } from "../../src/rules/translations.ts";
import { cli, folder } from "../support/cli.ts";
import { conflict, journey, loaded, world } from "../support/lab.ts";

async function review(source) {
  const { document, compiled, model } = await loaded(source);
  const findings = [...oversightsOf(document, compiled), ...missingTranslations(document, model.schema)];
  return findings.map(({ path, message }) => `${path.join(".")}: ${message}`);
}

const decks = { d: { every: 1 } };
const card = (keys) => ({ deck: "d", ...keys });

describe.each([
  ["world", world],
  ["journey", journey],
])("in a %s scenario", (_, scenario) => {
  test("a follow-up that nothing deals is found, as are those that only it deals, and a ring", async () => {
    const cards = {
      first: card({ effects: ["deal second in 2"] }),
      second: card({ weight: 0, effects: ["deal third"] }),
      third: card({ weight: 0 }),
      lost: card({ weight: 0, effects: ["deal lost_too"] }),
      lost_too: card({ weight: 0 }),
      ring: card({ weight: 0, effects: ["deal ring"] }),
    };
    expect(await review(scenario({ decks, cards }))).toEqual([
      "cards.lost.weight: this card never comes: its weight is 0, and nothing deals it",
      "cards.lost_too.weight: this card never comes: its weight is 0, and only lost deals it, which never comes either",
      "cards.ring.weight: this card never comes: its weight is 0, and only ring deals it, which never comes either",
    ]);
  });

  test("a flag that is read and never set is found where it is read", async () => {
    const vars = { never: { record: false }, bare: 0, set: 0, constant: 3, drawn: 0, unread: 0 };
    const cards = { a: card({ when: "never or set or constant or drawn", effects: ["set = bare"] }) };
    expect((await review(scenario({ decks, cards, vars, uncertain: { "vars.drawn": "chance(0.5)" } }))).sort()).toEqual(
      [
        'cards.a.effects.0: "bare" is read here, but no statement sets it, so it is always 0',
        'cards.a.when: "never" is read here, but no statement sets it, so it is always 0',
      ],
    );
  });

  test("a flag that is only ever cleared is found, unless a decision may set it", async () => {
    const vars = { cleared: 0, toggled: 0, decided: 0, unread: 0 };
    const effects = [
      "cleared = 0",
      "vars.cleared = 0 if toggled",
      "toggled = 0",
      "vars.toggled += 1",
      "decided = 0",
      "unread = 0",
    ];
    const cards = { a: card({ when: "cleared or decided", effects }) };
    const decisions = { choose: { when: "1", sets: { "vars.decided": [0, 1] } } };
    expect(await review(scenario({ decks, cards, vars, decisions }))).toEqual([
      'cards.a.when: "cleared" is read here, but statements only clear it, so it is always 0',
    ]);
  });

  test("a missing, blank or plain text is found beside translated ones", async () => {
    const options = { yes: { label: { en: "Yes", fr: " " } }, no: { label: "No" } };
    const cards = { a: card({ title: { en: "A", fr: "Un" }, text: { fr: "Texte" }, options }) };
    expect((await review(scenario({ decks, cards }))).sort()).toEqual([
      'cards.a.options.no.label: the "fr" translation is missing',
      'cards.a.options.yes.label: the "fr" translation is missing',
      'cards.a.text: the "en" translation is missing',
    ]);
  });
});

test("a weight that a statement raises, and a var that one entity starts with, are no oversight", async () => {
  const scenario = world({
    decks,
    cards: { late: card({ weight: 0 }) },
    kinds: { hero: { vars: { cursed: 0 } } },
    entities: { ann: { kind: "hero", vars: { cursed: 1 } } },
    rules: { tick: ["cards.late.weight += total(hero, cursed)"] },
  });
  expect(await review(scenario)).toEqual([]);
});

test("an entity's flag is found too, and a model's own value is not", async () => {
  const kinds = { hero: { vars: { cursed: 0 }, tick: ["cursed = 0 if hero[0].cursed"] } };
  expect(await review(world({ kinds, entities: { ann: { kind: "hero" } } }))).toEqual([
    'kinds.hero.tick.0: "cursed" is read here, but statements only clear it, so it is always 0',
  ]);
  expect(await review("conflict/insurgency")).toEqual([]);
});

test("a model's own texts are checked too", async () => {
  const regions = { a: { name: { en: "Hill", fr: "Colline" } }, b: { name: { en: "Ford" } } };
  expect(await review(conflict({ regions }))).toEqual(['regions.b.name: the "fr" translation is missing']);
});

test("validate prints them with their places, and fails on them only under --strict", async () => {
  const cwd = folder();
  writeFileSync(join(cwd, "a.toml"), world('[decks.d]\nevery = 1\n[cards.lost]\ndeck = "d"\nweight = 0\n').text);
  const [lenient, strict] = await Promise.all(
    [[], ["--strict"]].map((flag) => cli(["validate", "a.toml", ...flag], cwd)),
  );
  expect(lenient.stderr).toContain("warning: a.toml:7:10");
  expect([lenient.code, strict.code]).toEqual([0, 1]);
});
