// Scenarios in Faultline's format, written for these tests.
import { parse } from "smol-toml";
import { expect } from "vitest";
import { importFaultline } from "../../src/models/conflict/faultline/index.ts";
import { lab } from "../support/lab.ts";

/** Two armies that cannot reach each other, so that only what a test adds happens. */
export function islands() {
  const army = (region, strength) => ({ forces: { army: { region, strength } }, initial_morale: 0.5 });
  return {
    map: { regions: { east: { initial_control: "gulls" }, west: { initial_control: "terns" } } },
    factions: { gulls: army("east", 100), terns: army("west", 60) },
    simulation: { max_ticks: 10, monte_carlo_runs: 1 },
  };
}

/** Uses every table, with these ids. */
export function estuary([port, fen, hill, crown, rebels, guard, mill, kites, smoke, raid, panic, eelers, win] = IDS) {
  const event = (conditions, effects, more) => ({ probability: 0.5, conditions, effects, ...more });
  return {
    meta: { schema_version: 1, name: "The Estuary", description: "A tax revolt.", tags: ["test"] },
    map: {
      regions: {
        [port]: { id: port, name: "Port", initial_control: crown, strategic_value: 3, borders: [fen], population: 9 },
        [fen]: { name: "Fen", borders: [port, hill], centroid: { lat: 52, lon: 1 }, population: 2 },
        [hill]: { name: "Hill", initial_control: rebels, borders: [fen] },
      },
      infrastructure: { [mill]: { region: fen, infra_type: "WaterSystem", criticality: 0.4, repairable: 20 } },
      terrain: [
        { region: fen, terrain_type: "Riverine", movement_modifier: 0.5, defense_modifier: 1.2, visibility: 0.6 },
      ],
    },
    factions: {
      [crown]: {
        faction_type: { kind: "Government", institutions: { [guard]: { loyalty: 0.7, fracture_threshold: 0.2 } } },
        forces: { [guard]: { unit_type: "Infantry", region: port, strength: 90, upkeep: 9, morale_modifier: 0.2 } },
        tech_access: [kites],
        initial_resources: 50,
        resource_rate: 12,
        recruitment: { rate: 0.5, base_strength: 4, cost: 3 },
        intelligence: 0.9,
        doctrine: "CounterInsurgency",
      },
      [rebels]: {
        forces: {
          [eelers]: {
            unit_type: { Custom: "Punt" },
            region: hill,
            strength: 70,
            mobility: 1.5,
            capabilities: [{ type: "Recon", range: 2, detection: 0.5 }, { type: "Raid" }],
          },
        },
        tech_access: [smoke],
        initial_morale: 0.9,
        doctrine: "Blitzkrieg",
      },
    },
    technology: {
      [kites]: {
        effects: [
          { type: "DetectionModifier", factor: 1.5 },
          { type: "CombatModifier", factor: 1.2 },
        ],
        cost_per_tick: 1,
        deployment_cost: 20,
        countered_by: [smoke],
      },
      [smoke]: { effects: [{ type: "DetectionModifier", factor: 0.25 }] },
    },
    political_climate: {
      tension: 0.6,
      media_landscape: { fragmentation: 0.5, disinformation_susceptibility: 0.7 },
      population_segments: [
        {
          id: eelers,
          concentrated_in: [fen],
          sympathies: [
            { faction: rebels, sympathy: 0.4 },
            { faction: crown, sympathy: 0.1 },
          ],
          activation_threshold: 0.5,
          volatility: 0.6,
          activation_actions: [
            { action: "ArmedResistance", target_faction: rebels, unit_strength: 8 },
            { action: "NonCooperation", effectiveness_reduction: 0.1 },
            { action: "Sabotage", probability: 0.5, target_infra_type: "WaterSystem" },
          ],
        },
      ],
    },
    events: {
      [raid]: event(
        [{ condition: "RegionControl", region: hill, faction: rebels, controlled: true }],
        [
          { effect: "DamageInfra", infra: mill, damage: 0.3 },
          { effect: "SympathyShift", segment: eelers, faction: rebels, delta: 0.2 },
          { effect: "SpawnUnits", faction: rebels, units: [{ id: raid, region: hill, strength: 5 }] },
        ],
        { chain: panic, earliest_tick: 3 },
      ),
      [panic]: event(
        [{ condition: "EventFired", event: raid, fired: true }],
        [
          { effect: "LoyaltyShift", institution: guard, delta: -0.1 },
          { effect: "DestroyUnits", faction: crown, region: port, damage: 2 },
          { effect: "TechAccess", faction: rebels, tech: kites, grant: true },
          { effect: "DiplomacyChange", faction_a: crown, faction_b: rebels, new_stance: "War" },
        ],
        { repeatable: true, latest_tick: 9 },
      ),
    },
    simulation: { max_ticks: 200, seed: 7, fog_of_war: true, attrition_model: { Stochastic: { noise: 0.2 } } },
    victory_conditions: {
      [win]: { faction: crown, condition: { type: "StrategicControl", threshold: 0.9 } },
      [port]: { faction: rebels, condition: { type: "HoldRegions", regions: [port], duration: 5 } },
    },
    kill_chains: { plot: { phases: {} } },
  };
}
export const IDS = "port fen hill crown rebels guard mill kites smoke raid panic eelers win".split(" ");

/** The conversion, with its TOML parsed as `output`. */
export function convert(data) {
  const imported = importFaultline(data);
  expect(imported.findings).toBeUndefined();
  return { ...imported, output: parse(imported.toml), paths: imported.dropped.map(({ path }) => path) };
}

async function load(data) {
  const scenario = await lab.loadScenario({ name: "imported.toml", text: convert(data).toml });
  expect(scenario.warnings).toEqual([]);
  return scenario;
}

export async function play(data, runs) {
  const result = await lab.run(await load(data), { runs });
  expect(result.errors).toEqual([]);
  return result;
}

export async function story(data) {
  const replay = await lab.replay(await load(data));
  expect(replay.error).toBeNull();
  const ticksOf = (id) =>
    replay.events.filter((event) => event.type === "incident.raised" && event.id === id).map(({ tick }) => tick);
  return { ...replay, last: replay.frames.at(-1), ticksOf };
}
