// A kind's sheet: what it means, however it was saved, and what is said when it is wrong.
import fc from "fast-check";
import { expect, test } from "vitest";
import { decoded } from "../../src/scenario/encoding.ts";
import { idOf } from "../../src/scenario/sheets/names.ts";
import { lab, world } from "../support/lab.ts";
import { loadWith, refusalWith, UNITS } from "./support.ts";

const CLEAN = `Name,Count,Cost,Crit chance,HP,Notes
Wizard,,1200,0.07,17.5,
Dire Wolf,2,,0.25,"dice(2, 8)","fast, and ""mean"""
Archer,,-3.125,1,,
`;

const entitiesOf = async (sheet, body = UNITS, options) => (await loadWith(body, sheet, options)).document.entities;

test("each row is an entity, in row order, and a blank cell is left to the kind", async () => {
  const unit = { kind: "unit", params: {}, vars: {} };
  expect(await entitiesOf(CLEAN)).toMatchObject({
    wizard: { ...unit, name: "Wizard", order: 1, params: { cost: 1200, crit_chance: 0.07 }, vars: { hp: 17.5 } },
    dire_wolf: { ...unit, name: "Dire Wolf", order: 2, count: 2, vars: { hp: "dice(2, 8)" } },
    archer: { ...unit, order: 3, params: { cost: -3.125, crit_chance: 1 } },
  });
  const metrics = `[metrics]\nplace = "entities.archer.index"\nprice = "total(unit, cost)"`;
  const result = await lab.run(await loadWith(UNITS + metrics, CLEAN), { runs: 1 });
  expect([result.metrics.place.mean, result.metrics.price.mean]).toEqual([3, 1200 + 5 + 5 - 3.125]);
});

test.each([
  ["Dire Wolf", "dire_wolf"],
  ["Élan's Rôdeur", "elans_rodeur"],
  ["King’s  Guard (elite)", "kings_guard_elite"],
  ["2nd Lt. - B", "_2nd_lt_b"],
  ["ドラゴン", "ドラゴン"],
  ["__proto__", "proto"],
  ["???", ""],
])("the id of %s is %s", (name, id) => expect(idOf(name)).toBe(id));

test("a name that leaves no id goes by its place among the rows", async () => {
  expect(Object.keys(await entitiesOf("Units\n\nName,HP\nconstructor,1\n★,2"))).toEqual(["constructor", "row_2"]);
});

const SAVED = {
  "a byte-order mark and CRLF": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
  "a title, with empty rows and columns": `,"Units, v2",,\n,Exported,2024\n\n${CLEAN.replace(/^(.+?),/gm, ",$1,,").replaceAll("\n", ",,\n,,,\n")}`,
  "semicolons and decimal commas": `sep=;\nUnits, draft 2, by the team\nName;Count;Cost;Crit chance;HP;Notes
Wizard;;1.200;7 %;17,5;\nDire Wolf;2;;0,25;dice(2, 8);a, b\nArcher;;-3,125;1,00E+00;;`,
  "tabs and formats": `NAME\t count \tCOST\tCrit_Chance\thp\tNOTES
Wizard\t\t$1,200.00\t7%\t17.50\t\nDire Wolf\t2.0\t\t25.00%\tdice(2, 8)\t"two\nlines"\nArcher\t\t\u22123.125\tTRUE`,
  "commas with quoted decimal commas": `Name,Count,Cost,Crit chance,HP
Wizard,,"1\u00a0200,00 €","0,07","17,5"\n Dire Wolf ,2,,25%,"dice(2, 8)"\nArcher,,"(3,125)",100%,`,
  "a Markdown fence and a no-break space": `\`\`\`csv\n${CLEAN.replace("Dire ", "Dire\u00a0")}\`\`\``,
  "thousands that another cell settles": CLEAN.replace("1200", '"1,200"'),
};

test.each(Object.keys(SAVED))("a sheet saved with %s is the same scenario", async (how) => {
  const [clean, saved] = [await loadWith(UNITS, CLEAN), await loadWith(UNITS, SAVED[how])];
  expect(saved.document).toEqual(clean.document);
  expect(saved.hash).toBe(clean.hash);
});

test("a sheet in Windows-1252 is read, and one in another code page is refused", () => {
  const read = (bytes, name = "units.csv") => decoded(Buffer.from(`Name;Cost\r\n${bytes}`, "latin1"), name).slice(11);
  expect(read("\xc9p\xe9e d\x92\x8cil \x96 cr\xe9\xe9e;1\xa0200,5 \x80")).toBe("Épée d’Œil – créée;1\u00a0200,5 €");
  expect(read("Gro\xdfer B\xe4r \xe0 2 m\xb2;\xa35")).toBe("Großer Bär à 2 m²;£5");
  const [russian, polish, japanese, damaged] = ["\xce\xf0\xea", "Ma\xb3y", "\x83\x49\x81\x5b", "\xc3\xa9 \xe9"];
  for (const bytes of [russian, polish, japanese, damaged]) expect(() => read(bytes)).toThrow('as "CSV UTF-8"');
  expect(() => read("\xe9", "game.toml")).toThrow("save it as UTF-8");
});

test("a changed cell changes the hash", async () => {
  expect((await loadWith(UNITS, CLEAN.replace("17.5", "18"))).hash).not.toBe((await loadWith(UNITS, CLEAN)).hash);
});

test("a sheet equals its written-out entities, to the digest", async () => {
  const cell = (value) => fc.option(value, { nil: undefined });
  const row = fc.record({
    name: fc.stringMatching(/^[A-Z][a-z]{1,4}( [A-Z][a-z]{1,3})?$/),
    count: cell(fc.integer({ min: 0, max: 3 })),
    crit_chance: cell(fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100)),
    hp: cell(
      fc.oneof(
        fc.integer({ min: 0, max: 99_999 }).map((tenths) => tenths / 10),
        fc.constant("dice(3, 6) + index"),
      ),
    ),
  });
  const rows = fc.uniqueArray(row, { selector: ({ name }) => name, minLength: 1, maxLength: 6 });
  const metric = '[metrics]\nleft = "total(unit, hp * (index + 1))"\n';
  const digestOf = async (scenario) => (await lab.run(await scenario, { runs: 20 })).digest;
  const property = fc.asyncProperty(rows, fc.constantFrom(",", ";", "\t"), async (units, delimiter) => {
    const spelt = (value = "") =>
      typeof value === "number" && delimiter === ";" ? `${value}`.replace(".", ",") : `"${value}"`;
    const lines = units.map(({ name, count, crit_chance, hp }) => [name, count, crit_chance, hp].map(spelt));
    const sheet = [["Unit", "Count", "Crit Chance", "HP"], ...lines].map((cells) => cells.join(delimiter)).join("\n");
    const written = units.flatMap(({ name, count, crit_chance, hp }, order) => [
      `[entities.${name.toLowerCase().replace(" ", "_")}]\nkind = "unit"`,
      ...Object.entries({ order, count, "params.crit_chance": crit_chance, "vars.hp": hp }).flatMap(([key, value]) =>
        value === undefined ? [] : `${key} = ${JSON.stringify(value)}`,
      ),
    ]);
    const longhand = world(UNITS.replace(/^(from|ignore).*/gm, "") + metric + written.join("\n"));
    expect(await digestOf(loadWith(UNITS + metric, sheet))).toBe(await digestOf(lab.loadScenario(longhand)));
  });
  await fc.assert(property, { seed: 17, numRuns: 25 });
});

test("[entities] and settings lay over a row, and a later from replaces the sheet", async () => {
  const body = `${UNITS}[entities.wizard]\nparams.cost = 9`;
  const { wizard, archer } = await entitiesOf(CLEAN, body, { set: { "entities.archer.vars.hp": 4 } });
  expect([wizard.params, archer.vars]).toEqual([{ cost: 9, crit_chance: 0.07 }, { hp: 4 }]);
  const files = { "units.csv": CLEAN, "more/few.csv": "Name,Cost\nWizard,2" };
  const overlay = { name: "more/few.toml", text: 'kinds.unit.from = "./few.csv"' };
  for (const options of [{ with: [overlay] }, { set: { "kinds.unit.from": "more/few.csv" } }])
    expect(await entitiesOf(files, body, options)).toMatchObject({ wizard: { params: { cost: 9 } } });
  expect(Object.keys(await entitiesOf(files, body, { with: [overlay] }))).toEqual(["wizard"]);
});

test("within names a row of another sheet, one of its copies or a written entity, in any case", async () => {
  const body = `kinds.ship.from = "./ships.csv"\nkinds.hand = { within = "ship", from = "./hands.csv" }\nentities.Ark.kind = "ship"`;
  const files = { "ships.csv": "Ship,Count\nRed Gull,2", "hands.csv": "Name,Within\nA,red gull\nB,Red Gull 1\nC,ARK" };
  const { a, b, c } = await entitiesOf(files, body);
  expect([a.within, b.within, c.within]).toEqual(["red_gull", "red_gull_1", "Ark"]);
});

test("a cell may hold a listed name in any case, an entity's name, or a formula of the kind", async () => {
  const body = `[kinds.unit]\nfrom = "./units.csv"\nformulas.damage = "1"
params = { grade = { value = "A+", of = ["A+", "A-", "no"] }, rival = { value = "imp", of = "unit" } }`;
  const { imp } = await entitiesOf("Name,Grade,Rival,Damage\nImp,a-,Dire Wolf,1d8+3\nDire Wolf,,,", body);
  expect(imp).toMatchObject({ params: { grade: "A-", rival: "dire_wolf" }, formulas: { damage: "1d8+3" } });
  for (const grade of ["A", "yes"])
    expect(await refusalWith(body, `Name,Grade\nImp,${grade}`)).toEqual([
      expect.stringMatching(/^units.csv:2:2: .*A-/),
    ]);
});

test("a story calls an entity by its name as typed", async () => {
  const body = `${UNITS}[incidents.hit]\nscope = "unit"\nchance = 1\ntext = "{scope} is hit."`;
  const { events } = await lab.replay(await loadWith(body, CLEAN), { run: 0 });
  const told = events.filter(({ type, tick }) => type === "incident.raised" && tick === 0).map(({ text }) => text);
  expect(told).toEqual(["Wizard is hit.", "Dire Wolf 0 is hit.", "Dire Wolf 1 is hit.", "Archer is hit."]);
});

test.each([
  [
    'Name,Cost\nOrc,"1,200"',
    '2:2: row 2, column B (Cost): "1,200" is ambiguous; write 1200 if it counts thousands, or else 1.2',
  ],
  ["Name;Cost\nOrc;1.200", '2:2: row 2, column B (Cost): "1.200" is ambiguous'],
  ["Name;Cost\nOrc;1,200", '2:2: row 2, column B (Cost): "1,200" is ambiguous'],
  ["Name\tCost\nOrc\t1,125", "write 1125 if it counts thousands, or else 1.1250"],
  [
    'Name,Cost,HP\nOrc,1.5,"2,5"',
    '2:3: row 2, column C (HP): "2,5" is no number with a decimal point, as "1.5" in row 2',
  ],
  [
    "Name,Cost,HP,Notes\nElf,1,2,\nOrc,1,200,5,",
    "3:2: row 3, column B (Cost): this row has more cells than headings; if 1,200",
  ],
  ["Name,HP\nOrc,dice(2,6)", "a cell that holds a comma goes in quotes"],
  ["Title\n\nName,HP\nOrc,#REF!", '4:2: row 4, column B (HP): "#REF!" is an error of the spreadsheet\'s own'],
  ["Name,HP\n#N/A,3", '2:1: row 2, column A (Name): "#N/A" is an error'],
  ["Name,HP\nOrc,=B1*2", "is a spreadsheet's formula"],
  ["Name,HP\nOrc,2024-03-05", "is a date"],
  ["Name,HP\nOrc,3-5", "could be a range or a subtraction"],
  ["Name,HP\nOrc,(5)", "is ambiguous; write a minus"],
  ["Name,HP\nOrc,1\nElf,2\nORC,3", '4:1: row 4, column A (Name): "ORC" is repeated: row 2 has the id orc too'],
  ["Name,HP\nOrc,1\nElf,2\nTotal,3", "4:1: row 4, column A (Name): this looks like a row of totals"],
  ["Name,HP\nOrc,1\n\nSource: the wiki", "4:1: row 4, column A (Name): this looks like a note"],
  ["Name,HP\n,4", "2:1: row 2, column A (Name): this row has values but no name"],
  ["Name,Cots\nOrc,1", '1:2: row 1, column B: unknown column "Cots"; did you mean "cost"?'],
  [
    "Name,HP,Flavour Text\nOrc,1,x",
    'declare it under params, vars or formulas, or skip it with ignore = ["flavour_text"]',
  ],
  ["Name,HP,hp\nOrc,1,2", "1:3: row 1, column C: column B gives hp already"],
  ["Name,,HP\nOrc,7,1", '2:2: row 2, column B: "7" is under no heading'],
  ["Cost,HP\n1,2", '1:1: row 1, column A: the first column names each unit, so it cannot give "Cost"'],
  ["Orc,1,2\nElf,3,4", "1:1: row 1, column A: these are values; above them, add a row of headings"],
  ["Elf,3,4\nName,Cost,HP\nOrc,1,2", "1:1: row 1, column A (Name): this is above the headings, which are in row 2"],
  [
    "Name,Cost\nOrc,2d6",
    '2:2: row 2, column B (Cost): expected a number, found "2d6"; for a formula, declare cost under vars',
  ],
  ["Name,Cost\nOrc,12 gold", "write the number alone"],
  ["Name,Count\nOrc,1.5", "2:2: row 2, column B (Count): expected a whole number"],
  ["Name,HP\nOrc,cots * 2", '2:2: row 2, column B (HP): unknown name "cots"; did you mean "cost"?'],
  ["Name,HP\nOrc,-1", "2:2: row 2, column B (HP): kinds.unit.vars.hp.min (0) must not be above"],
  ['Name,HP,Notes\nOrc,1,"big\nElf,2,', "2:3: row 2, column C: the quote that opens this cell does not close it"],
  [",,\n", "it is empty"],
  ["PK\x03\x04...", "it is a workbook"],
  [`Name${",x".repeat(1000)}`, "a sheet is limited to 1,000 columns"],
])("a slip is named with its cell: %#", async (sheet, message) => {
  expect(await refusalWith(UNITS, sheet)).toEqual([expect.stringContaining(message)]);
  expect((await refusalWith(UNITS, sheet))[0]).toMatch(/^units\.csv:/);
});

test("a sheet is refused at the row that passes the limit", async () => {
  expect(await refusalWith(UNITS, `Name\n${"a\n".repeat(1_000_000)}`)).toEqual([
    expect.stringContaining("a sheet is limited to 100,000 rows"),
  ]);
});

test.each([
  ["./units.xlsx", 'cannot read ./units.xlsx: it is a workbook, not text; save its sheet as "CSV UTF-8"'],
  ["./unit.csv", "cannot read unit.csv: no such file"],
  ["units", "expected a file that ends in .csv"],
  ["/data/units.csv", "give the path from this file"],
  ["https://example.com/units.csv", "nothing is fetched"],
])("from = %s is refused where it stands", async (from, message) => {
  const [problem] = await refusalWith(UNITS.replace("./units.csv", from), CLEAN);
  expect(problem).toContain(`test.toml:7:8: kinds.unit.from: ${message}`);
});

test("a path that has a row's name gives its id", async () => {
  expect(await refusalWith(UNITS, CLEAN, { set: { "entities.Dire Wolf.count": 1 } })).toEqual([
    expect.stringContaining("this is a name; its id is dire_wolf"),
  ]);
});

test("a mistake in the kind is reported before the columns that it leaves unknown", async () => {
  const [first] = await refusalWith(UNITS.replace("params", "parms"), CLEAN);
  expect(first).toContain('kinds.unit.parms: unknown key; did you mean "params"?');
  expect(await refusalWith(UNITS.replace(/from.*/, ""), CLEAN)).toEqual([expect.stringContaining("needs from")]);
});
