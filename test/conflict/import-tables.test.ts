import { describe, expect, test } from "vitest";
import { convert, estuary, islands, play, story } from "./import-support.ts";

describe("the tables of a scenario that uses them all", () => {
  const { output } = convert(estuary());

  test("the map", () => {
    expect(output.regions.port).toEqual({ name: "Port", borders: ["fen"], control: "crown", value: 3 });
    expect(output.regions.fen).toMatchObject({ terrain: "riverine", move_cost: 2, defense: 1.2, position: [1, -52] });
    expect(output.sites.mill).toEqual({ region: "fen", importance: 0.4, repair: 0.05 });
  });

  test("factions and forces", () => {
    const { crown, rebels } = output.factions;
    expect(crown).toMatchObject({ resources: 30, income: 12, recruit_rate: 2, recruit_cost: 1.5, recon: 0.74 });
    expect(crown.forces.guard).toEqual({
      type: "infantry",
      region: "port",
      strength: 90,
      firepower: 0.012,
      upkeep: 0.1,
    });
    expect(crown.institutions.guard).toEqual({ loyalty: 0.7, defects_below: 0.2 });
    expect(rebels.forces.eelers).toMatchObject({ type: "punt", speed: 1.5, recon: 1.5, morale: 0.9 });
    expect([rebels.doctrine.primary, crown.doctrine.secondary]).toEqual([["port"], ["port"]]);
  });

  test("technology and settings", () => {
    expect(output.technology).toEqual({
      kites: { upkeep: 1, effects: { recon: 1.5, attack: 1.2 } },
      smoke: { effects: { concealment: 4 }, counters: { kites: 1 } },
    });
    expect([output.run, output.combat.noise]).toEqual([{ seed: 7, max_ticks: 200 }, 0.2]);
  });

  test("its war is fought and decided", async () => {
    const { metrics, endings } = await play(estuary(), 100);
    expect(metrics.combat_ticks.p50).toBeGreaterThan(5);
    expect(endings.timeout.rate).toBeLessThan(0.25);
  });
});

test("no phase is switched on that the file does not describe", () => {
  const tables = "format model run combat attrition regions factions endings".split(" ");
  expect(Object.keys(convert(islands()).output)).toEqual(tables);
});

test.each([
  ["LanchesterLinear", 0.01, 0.01],
  [{ LanchesterSquare: {} }, 0.8, 0.8],
  ["Hybrid", 0.8, 0.01],
])("the attrition model %j sets firepower", (model, regulars, militia) => {
  const data = islands();
  data.simulation.attrition_model = model;
  data.factions.terns.forces.army.unit_type = "Militia";
  const { output, paths } = convert(data);
  expect(Object.values(output.factions).map(({ forces }) => forces.army.firepower)).toEqual([regulars, militia]);
  expect(paths).toEqual([]);
});

test("cards are bought in order while resources last, and their effects stack", () => {
  const data = islands();
  const effects = [
    { type: "AttritionModifier", factor: 2 },
    { type: "CombatModifier", factor: 1.5 },
    { type: "AttritionModifier", factor: 0.5 },
    { type: "IntelGain", probability: 0.3 },
    { type: "CommsDisruption", factor: 0.6 },
    { type: "CounterTech", target: "dear", reduction: 0.4 },
  ];
  data.technology = { dear: { deployment_cost: 11, countered_by: ["cheap"] }, cheap: { deployment_cost: 4, effects } };
  Object.assign(data.factions.gulls, { initial_resources: 10, tech_access: ["dear", "absent", "cheap"] });
  data.simulation.fog_of_war = true;
  const { output, paths } = convert(data);
  expect(output.factions.gulls).toMatchObject({ technology: ["cheap"], resources: 6 });
  expect(output.technology.cheap).toEqual({
    effects: { attack: 3, protection: 2, signals: 0.3, jamming: 0.6 },
    counters: { dear: 0.4 },
  });
  expect(paths).toEqual(["factions.gulls.tech_access.0", "factions.gulls.tech_access.1"]);
});

test("a force of less than a tenth is not destroyed at once", async () => {
  const data = islands();
  data.factions.terns.forces.army.strength = 0.05;
  expect((await play(data)).metrics["factions.terns.strength"].mean).toBe(0.05);
});

test("capabilities", () => {
  const data = islands();
  data.factions.gulls.forces.army.capabilities = [
    { type: "Garrison" },
    { type: "EW", effectiveness: 0.7 },
    { type: "Cyber", attack: 0.5 },
  ];
  const { gulls } = convert(data).output.factions;
  expect(gulls).toMatchObject({ jamming: 0.7, cyber: 0.005, forces: { army: { speed: 0 } } });
});

test.each([
  ["Allied", 0],
  ["Neutral", 10],
])("an ally whose own stance is %s fights for %d ticks", async (stance, ticks) => {
  const data = islands();
  data.factions.terns.forces.army.region = "east";
  data.factions.gulls.diplomacy = [{ target_faction: "terns", stance: "Allied" }];
  data.factions.terns.diplomacy = [{ target_faction: "gulls", stance }];
  expect((await play(data)).metrics.combat_ticks.mean).toBe(ticks);
});

test("recruits come at Faultline's rate until the money runs out", async () => {
  const data = islands();
  Object.assign(data.factions.gulls, { initial_resources: 12, recruitment: { rate: 0.5, base_strength: 10, cost: 4 } });
  expect((await story(data)).metrics["factions.gulls.strength"]).toBeCloseTo(115);
});

describe("victory", () => {
  const endOf = async (condition, change = () => {}) => {
    const data = { ...islands(), political_climate: { tension: 0.122, institutional_trust: 0.3 } };
    data.victory_conditions = { won: { faction: "gulls", condition } };
    change(data);
    const { ending, metrics } = await story(data);
    return `${ending} ${metrics.ticks}`;
  };

  test.each([
    [{ type: "HoldRegions", regions: ["east"], duration: 4 }, "won 4"],
    [{ type: "HoldRegions", regions: ["east", "west"], duration: 4 }, "timeout 10"],
    [{ type: "MilitaryDominance", enemy_strength_below: 61 }, "won 1"],
    [{ type: "MilitaryDominance", enemy_strength_below: 60 }, "timeout 10"],
    [{ type: "StrategicControl", threshold: 0.5 }, "won 1"],
    [{ type: "StrategicControl", threshold: 0.6 }, "timeout 10"],
    [{ type: "PeaceSettlement" }, "won 5"],
    [{ type: "InstitutionalCollapse", trust_below: 0.4 }, "won 1"],
    [{ type: "InstitutionalCollapse", trust_below: 0.2 }, "timeout 10"],
  ])("%j ends in %s", async (condition, expected) => {
    expect(await endOf(condition)).toBe(expected);
  });

  test("empty regions do not win a war at its start", async () => {
    const addEmptyRegion = (data) => Object.assign(data.map.regions, { rock: { initial_control: "gulls" } });
    expect(await endOf({ type: "StrategicControl", threshold: 0.6 }, addEmptyRegion)).toBe("timeout 10");
  });

  test("the last faction with a force wins", async () => {
    const disband = (data) => Object.assign(data.factions.gulls, { forces: {} });
    expect(await endOf({ type: "Custom" }, disband)).toBe("terns_stands_alone 1");
  });
});
