import { describe, expect, test } from "vitest";
import { convert, islands, play, story } from "./import-support.ts";

/** Tension starts at 0.5 and falls by 0.005 a tick. */
function withEvents(events, segment = {}) {
  const data = { ...islands(), events, technology: { nets: { cost_per_tick: 1 } } };
  data.map.infrastructure = { pier: { region: "east", initial_status: 0.8 } };
  data.factions.gulls.initial_resources = 40;
  data.factions.gulls.faction_type = { institutions: { court: { loyalty: 0.6 } } };
  const sympathies = [
    { faction: "gulls", sympathy: 0.1 },
    { faction: "terns", sympathy: 0.3 },
  ];
  data.political_climate = {
    tension: 0.5,
    media_landscape: { fragmentation: 1 },
    population_segments: [{ id: "folk", concentrated_in: ["east"], sympathies, activation_threshold: 0.9, ...segment }],
  };
  return data;
}

test("ticks, which Faultline counts from 1, bound an event at both ends", async () => {
  const window = { earliest_tick: 3, latest_tick: 5 };
  const { ticksOf } = await story(withEvents({ once: window, often: { ...window, repeatable: true } }));
  expect([ticksOf("once"), ticksOf("often")]).toEqual([[2], [2, 3, 4]]);
});

test.each([
  [{ condition: "TickAtLeast", tick: 4 }, [3]],
  [{ condition: "TensionBelow", threshold: 0.488 }, [3]],
  [{ condition: "TensionAbove", threshold: 0.5 }, []],
  [{ condition: "FactionStrengthAbove", faction: "gulls", threshold: 99 }, [0]],
  [{ condition: "FactionStrengthBelow", faction: "gulls", threshold: 99 }, []],
  [{ condition: "MoraleAbove", faction: "terns", threshold: 0.6 }, []],
  [{ condition: "MoraleBelow", faction: "terns", threshold: 0.6 }, [0]],
  [{ condition: "RegionControl", region: "east", faction: "terns", controlled: true }, []],
  [{ condition: "RegionControl", region: "east", faction: "terns", controlled: false }, [0]],
  [{ condition: "InstitutionLoyaltyBelow", institution: "court", threshold: 0.596 }, [2]],
  [{ condition: "InfraStatusBelow", infra: "pier", threshold: 0.7 }, []],
  [{ condition: "SegmentActivated", segment: "folk" }, []],
  [{ condition: "EventFired", event: "absent", fired: true }, []],
  [{ condition: "EventFired", event: "absent", fired: false }, [0]],
  [{ condition: "Expression", expr: "moon > 1" }, [0]],
])("%j lets an event fire in ticks %j", async (condition, ticks) => {
  expect((await story(withEvents({ omen: { conditions: [condition] } }))).ticksOf("omen")).toEqual(ticks);
});

const spawn = { effect: "SpawnUnits", faction: "terns", units: [{ id: "levy", region: "west", strength: 7 }] };

test.each([
  [{ effect: "TensionShift", delta: 0.25 }, "tension", 0.7],
  [{ effect: "MoraleShift", faction: "terns", delta: -0.2 }, "factions.terns.morale", 0.3],
  [{ effect: "ResourceChange", faction: "gulls", delta: -50 }, "factions.gulls.resources", 0],
  [{ effect: "DamageInfra", infra: "pier", damage: 0.3 }, "sites.pier.status", 0.5],
  [{ effect: "LoyaltyShift", institution: "court", delta: -1 }, "factions.gulls.institutions.court.loyalty", 0],
  [{ effect: "InstitutionDefection", institution: "court" }, "factions.gulls.support", 0],
  [{ effect: "SympathyShift", segment: "folk", faction: "terns", delta: 0.2 }, "folk_for_terns", 0.5],
  [{ effect: "TechAccess", faction: "gulls", tech: "nets", grant: true }, "factions.gulls.resources", 30],
  [{ effect: "DestroyUnits", faction: "gulls", region: "east", damage: 15 }, "factions.gulls.strength", 85],
  [{ effect: "DestroyUnits", faction: "gulls", region: "west", damage: 15 }, "factions.gulls.strength", 100],
  [{ effect: "DestroyUnits", faction: "terns", region: "east", damage: 15 }, "factions.gulls.strength", 100],
  [spawn, "factions.terns.strength", 67],
])("%j leaves %s at %d", async (effect, name, value) => {
  expect((await story(withEvents({ omen: { effects: [effect] } }))).last[name]).toBeCloseTo(value, 9);
});

test("a unit that is spawned again replaces itself", async () => {
  const { last } = await story(withEvents({ omen: { repeatable: true, effects: [spawn] } }));
  expect(last["factions.terns.strength"]).toBe(67);
});

test("an alliance ends a battle", async () => {
  const effects = [{ effect: "DiplomacyChange", faction_a: "gulls", faction_b: "terns", new_stance: "Allied" }];
  const data = withEvents({ truce: { earliest_tick: 4, effects } });
  data.factions.terns.forces.army.region = "east";
  expect((await story(data)).metrics.combat_ticks).toBe(3);
});

test("a chained event gets one more roll in the same tick", async () => {
  const conditions = [{ condition: "EventFired", event: "first", fired: true }];
  const data = withEvents({
    one: { id: "first", chain: "two" },
    two: { probability: 0.3, conditions, latest_tick: 1 },
  });
  const { incidents } = await play(data, 2000);
  expect(incidents.two.runs / 2000).toBeCloseTo(0.3, 1);
});

test("a narrative is told in the replay", async () => {
  const effects = [{ effect: "Narrative", text: 'The "pier" burns.' }];
  const { events } = await story(withEvents({ omen: { name: "Fire", effects } }));
  expect(events.map(({ text }) => text)).toContain('Fire: The "pier" burns.');
});

test("effects on what was dropped are dropped, and the rest stay", () => {
  const effects = [
    { effect: "NetworkNodeDisrupt", network: "cables", node: "hub" },
    { effect: "DamageInfra", infra: "absent", damage: 1 },
    { effect: "TensionShift", delta: 0.1 },
  ];
  const { output, paths } = convert(withEvents({ omen: { effects, chain: "absent" } }));
  expect(output.incidents.omen.on_start).toEqual(["tension += 0.1"]);
  expect(paths).toEqual(
    expect.arrayContaining(["events.omen.effects.0", "events.omen.effects.1", "events.omen.chain"]),
  );
});

describe("a segment that rises for the terns", () => {
  test.each([
    [{ action: "Protest", intensity: 1 }, "tension", 0.5],
    [{ action: "MaterialSupport", target_faction: "terns", rate: 3 }, "factions.terns.resources", 3],
    [{ action: "Intelligence", target_faction: "gulls", quality: 0.8 }, "factions.terns.resources", 4],
    [{ action: "Intelligence", target_faction: "gulls", quality: 0.8 }, "factions.gulls.morale", 0.46],
    [{ action: "NonCooperation", effectiveness_reduction: 0.25 }, "factions.gulls.resources", 30],
    [{ action: "Sabotage", probability: 1 }, "sites.pier.status", 0.5],
    [{ action: "ArmedResistance", target_faction: "gulls", unit_strength: 9 }, "factions.gulls.strength", 109],
  ])("and does %j leaves %s at %d", async (action, name, value) => {
    const { last } = await story(withEvents({}, { activation_threshold: 0.3, activation_actions: [action] }));
    expect(last[name]).toBeCloseTo(value, 9);
  });
});
