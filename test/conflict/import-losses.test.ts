// What the importer says of a war that it could not bring over whole.
import { stringify } from "smol-toml";
import { expect, test } from "vitest";
import { cli, cliJson, folder } from "../support/cli.ts";
import { convert, estuary, islands, play } from "./import-support.ts";

const victory = (condition) => ({ win: { faction: "gulls", condition } });

test("without fog, nothing about sight is written, and the result has no warning", async () => {
  const data = estuary();
  data.simulation.fog_of_war = false;
  data.technology.kites.effects.push({ type: "IntelGain", probability: 0.3 });
  const { toml, paths } = convert(data);
  expect(toml.split("\nformat = ")[1]).not.toMatch(/\b(visibility|recon|concealment|signals) =/);
  expect(paths).toEqual(expect.arrayContaining(["map.terrain.0.visibility", "technology.kites.effects.2"]));
  await play(data, 2);
});

test("losses that can decide the war come first, apart from cosmetic ones", () => {
  const data = { ...estuary(), weather: { rain: 1 }, networks: {} };
  data.victory_conditions.coup = { faction: "rebels", condition: { type: "NonKineticThreshold" } };
  const { decisive, summary } = convert(data);
  expect(decisive.map(({ path }) => path)).toEqual(["victory_conditions.coup", "kill_chains", "weather"]);
  expect(summary.join(" ")).toMatch(/^Dropped, and able to decide.*kill_chains.*no bearing.*population.*networks/);
});

test.each([
  ["was dropped", { type: "NonKineticThreshold" }],
  ["needs more than the map", { type: "StrategicControl", threshold: 1.5 }],
  ["takes longer than a run", { type: "HoldRegions", regions: ["east"], duration: 11 }],
  ["rests on a number that never moves", { type: "InstitutionalCollapse", trust_below: 0.1 }],
])("it says first that no victory can be reached, where the only one %s", (_, condition) => {
  const climate = { tension: 0.5, institutional_trust: 0.5 };
  const { summary, warnings } = convert({
    ...islands(),
    political_climate: climate,
    victory_conditions: victory(condition),
  });
  expect(warnings.at(-1)).toMatch(/^No victory of the Faultline file can be reached/);
  expect(summary[0]).toMatch(/be reached/);
});

test("trial runs find a victory that only the map puts out of reach", async () => {
  const holding = (region) =>
    stringify({ ...islands(), victory_conditions: victory({ type: "HoldRegions", regions: [region], duration: 5 }) });
  const cwd = folder({ "far.toml": holding("west"), "near.toml": holding("east") });
  expect((await cli(["import", "far.toml", "--out", "out.toml"], cwd)).stdout).toMatch(
    /^No victory was reached in 200/,
  );
  expect((await cliJson(["import", "near.toml"], cwd)).warnings).toEqual([]);
});
