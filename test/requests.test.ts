// The command line, the page's address and the library read one request alike.
import { expect, test } from "vitest";
import { sensitivity } from "../src/analysis/sensitivity/command.ts";
import { sweep } from "../src/analysis/sweep/command.ts";
import { readRequest } from "../src/request/command.ts";
import { readAddress } from "../web/workbench/draft/address.ts";
import { optionsIn } from "../web/workbench/draft/request.ts";
import { cli, folder } from "./support/cli.ts";
import { lab, world } from "./support/lab.ts";

const SHOP = world(`
  run = { max_ticks = 1, runs = 64 }
  params.price = 2.5
  vars.takings = "price * uniform(0, 1)"
  gates.busy = { value = "mean(takings)", min = 2, level = "warn" }
`);

const ODD = ["1", "1%", "0,5", "1.000", "10k"];
const [AMBIGUOUS, COMMA, UNIT] = [/ambiguous/, /decimals with a point/, /with no unit/];

const address = (query) => readAddress(`#${new URLSearchParams(query)}`);
const asked = (command, query) =>
  readRequest(command, optionsIn(address({ analysis: command.name, ...query }).request, command.fields), String);

const FIELDS = {
  runs: {
    answers: [1, /whole number/, COMMA, AMBIGUOUS, UNIT],
    args: (text) => ["run", "--runs", text],
    library: (scenario, runs) => lab.run(scenario, { runs }),
    found: (result) => result.runs,
    page: (runs) => address({ runs }).runs,
  },
  precision: {
    answers: [/up to 50%/, 0.01, COMMA, /up to 50%/, UNIT],
    args: (text) => ["run", "--precision", text],
    library: (scenario, precision) => lab.run(scenario, { precision }),
    found: (result) => result.precision.wanted,
    page: (precision) => address({ precision }).precision,
  },
  "vary-all": {
    answers: [AMBIGUOUS, 0.01, COMMA, AMBIGUOUS, UNIT],
    args: (text) => ["sensitivity", "--metric", "takings", "--vary-all", text],
    library: (scenario, varyAll) => lab.sensitivity(scenario, { metric: "takings", varyAll }),
    found: (result) => result.varied.share,
    page: (text) => asked(sensitivity, { metric: "takings", "vary-all": text }).varyAll,
  },
  "a range's end": {
    answers: [1, /as a fraction/, COMMA, 1, UNIT],
    args: (text) => ["sweep", "--vary", `params.price=0:${text}:2`],
    library: (scenario, text) => lab.sweep(scenario, { vary: [`params.price=0:${text}:2`] }),
    found: (result) => result.axes[0].values[1],
    page: (text) => asked(sweep, { vary: `params.price=0:${text}:2` }).vary[0].high,
  },
};

test.each(Object.entries(FIELDS))("%s reads odd inputs alike on every surface", async (_, field) => {
  const [cwd, scenario] = [folder({ "shop.toml": SHOP.text }), await lab.loadScenario(SHOP)];
  const surfaces = [
    async (text) => {
      const { code, stdout, stderr } = await cli([...field.args(text), "shop.toml", "--json"], cwd);
      return code === 0 ? field.found(JSON.parse(stdout)) : Promise.reject(new Error(stderr.trim()));
    },
    async (text) => field.found(await field.library(scenario, text)),
    async (text) => field.page(text),
  ];
  const lessName = ({ message }) => message.slice(message.indexOf(": "));
  await Promise.all(
    ODD.map(async (text, index) => {
      const [first, ...others] = await Promise.all(surfaces.map((read) => read(text).catch(lessName)));
      const answer = field.answers[index];
      expect(first, text).toEqual(typeof answer === "number" ? answer : expect.stringMatching(answer));
      expect(others, text).toEqual([first, first]);
    }),
  );
});

test("an error names fields as its surface spells them", async () => {
  const args = ["sensitivity", "shop.toml", "--metric", "takings", "--only", "params"];
  expect((await cli(args, folder({ "shop.toml": SHOP.text }))).stderr).toBe("--only: this needs --vary-all\n");
  const scenario = await lab.loadScenario(SHOP);
  await expect(lab.sensitivity(scenario, { metric: "takings", only: ["params"] })).rejects.toMatchObject({
    problems: [{ key: "only", message: "this needs varyAll" }],
  });
  await expect(lab.deck(scenario, { card: "x" })).rejects.toThrow('did you mean "cards"?');
});

test("a link from 0.1.0 keeps the percentage that its bare vary-all meant", () => {
  const share = (query) => asked(sensitivity, { metric: "takings", ...query }).varyAll;
  expect([share({ "vary-all": "20" }), share({ "vary-all": "1", share: "1.x" })]).toEqual([0.2, 0.01]);
});

test("the library's compare makes B from a change, by values, settings or an overlay", async () => {
  const readFile = async () => "params.price = 5";
  const a = await lab.loadScenario(SHOP, { readFile });
  const { metrics } = await lab.compare(a, await lab.loadScenario(SHOP, { set: { "params.price": 5 } }));
  expect(metrics.takings.b).toBeCloseTo(2 * metrics.takings.a, 12);
  for (const change of [{ "params.price": 5 }, ["params.price=5"], ["dear.toml"]])
    expect((await lab.compare(a, { change })).metrics).toEqual(metrics);
  await expect(lab.compare(a, { change: { "params.prise": 5 } })).rejects.toThrow('did you mean "params.price"?');
  await expect(lab.compare(a, {})).rejects.toThrow("make one with change");
});

test("the library's check fails on a warning only if it is strict", async () => {
  const scenario = await lab.loadScenario(SHOP);
  expect(await lab.check(scenario)).toMatchObject({ passed: true, gates: [{ id: "busy", passed: false }] });
  expect((await lab.check([scenario, scenario], { strict: true })).passed).toBe(false);
});
