// Random scenarios that use every phase.
import fc from "fast-check";

const { constant, constantFrom, integer, oneof, record, subarray, tuple } = fc;

const some = (shape, requiredKeys = []) => record(shape, { requiredKeys, noNullPrototype: true });
const each = (ids, entry) => record(Object.fromEntries(ids.map((id) => [id, entry(id)])), { noNullPrototype: true });
const same = (keys, value) => Object.fromEntries(keys.split(" ").map((key) => [key, value]));
const idsOf = (prefix, count) => Array.from({ length: count }, (_, place) => `${prefix}_${place}`);
const between = (low, high) => integer({ min: 0, max: 9973 }).map((step) => low + ((high - low) * step) / 9973);

/** With `isExtreme`, one number in six is at an end of its legal range. */
function numbers(isExtreme, isDiscrete) {
  const usually = (value, ...ends) =>
    isExtreme ? oneof({ weight: 5, arbitrary: value }, { weight: 1, arbitrary: constantFrom(...ends) }) : value;
  return {
    share: usually(between(0, 1), 0, 1),
    small: usually(between(0, 0.06), 0, 1e-300, 1),
    rate: usually(between(0.005, 0.1), 0, 1e-300, 1e6),
    factor: usually(between(0.5, 2), 0, 1e-300, 1e6),
    divisor: usually(between(0.5, 2), 1e-6, 1e6),
    stock: usually(between(0, 60), 0, 1e12),
    strength: usually(between(20, 200), 0, 1e-300, 0.5, isDiscrete ? 2000 : 1e12),
    inflow: usually(between(1, 20), 0, 1e-300, isDiscrete ? 200 : 1e12),
    ticks: usually(integer({ min: 0, max: 3 }), 10_000_000),
  };
}

const groundOf = (n) => ({ move_cost: n.divisor, defense: n.divisor, visibility: n.factor });

const traitsOf = (n) => ({
  ...same("attack mobility recon logistics_cost jamming", n.factor),
  ...same("protection concealment", n.divisor),
  ...same("aim signals cyber", n.small),
});

function tablesOf(n) {
  return {
    movement: some({
      contested: between(1, 3),
      ...same("interception interception_loss rout_below retreat_loss", n.share),
    }),
    attrition: some({
      ...same("wastage starvation morale_decay morale_shortage morale_recovery", n.small),
      ...same("wear_march wear_battle wear_shortage repair", n.small),
      morale_shock: n.factor,
    }),
    supply: some({ need: n.rate, exertion: n.factor, falloff: n.small }),
    politics: some({
      ...same("tension calm drift support_effect tension_per_capture", n.share),
      ...same("tension_per_loss tension_per_collateral collateral_weight", n.rate),
      ...same("damage_weight tension_weight loss_weight", n.factor),
    }),
    intelligence: some({ ...same("anywhere held adjacent", n.share), memory: n.ticks, jamming_effect: n.factor }),
    terrain: each(["hills"], () => some(groundOf(n))),
    force_types: each(["foot", "horse"], () =>
      some({ against: some(same("foot horse", n.factor)), terrain: some({ hills: n.factor }) }),
    ),
    technology: record({
      sword: some({ upkeep: n.stock, effects: some(traitsOf(n)) }),
      shield: some({ effects: some(traitsOf(n)), counters: some({ sword: n.share }) }),
    }),
  };
}

function forceOf(n, regions) {
  const wave = tuple(integer({ min: 0, max: 15 }), integer({ min: 1, max: 5 }), n.inflow);
  const shape = {
    region: constantFrom(...regions),
    strength: n.strength,
    firepower: n.rate,
    type: constantFrom("foot", "horse"),
    institution: constant("guild"),
    hides: fc.boolean(),
    reinforcements: fc.array(
      wave.map(([from, length, per_tick]) => ({ from, to: from + length, per_tick })),
      { maxLength: 2 },
    ),
    ...same("aimed ranged morale equipment", n.share),
    ...same("speed recon", n.factor),
    upkeep: n.rate,
    concealment: n.divisor,
  };
  return some(shape, ["region", "strength", "firepower"]);
}

function doctrineOf(n, regions) {
  const weights = some({
    ...same("control primary_weight secondary_weight expansion aggression", n.factor),
    ...same("supply politics caution noise max_tension", n.share),
    horizon: n.divisor,
    max_collateral: n.stock,
  });
  return tuple(weights, fc.shuffledSubarray(regions)).map(([doctrine, order]) => ({
    ...doctrine,
    primary: order.slice(0, 1),
    secondary: order.slice(1, 2),
    red_lines: order.slice(3, 4),
  }));
}

function factionOf(n, id, others, regions) {
  const guild = some({
    ...same("loyalty defects_below defection", n.share),
    influence: n.factor,
    defects_to: constantFrom(...others),
  });
  const shape = {
    forces: integer({ min: 1, max: 3 }).chain((count) => each(idsOf(`${id}_unit`, count), () => forceOf(n, regions))),
    institutions: record({ guild }),
    doctrine: doctrineOf(n, regions),
    allies: subarray(others.slice(1), { maxLength: Math.min(1, others.length - 1) }),
    technology: subarray(["sword", "shield"]),
    ...traitsOf(n),
    ...same("resources income fire_support_cost recruit_rate", n.stock),
    ...same("fire_support recruit_cost", n.factor),
    recruit_limit: between(0, 2),
    command_delay: n.ticks,
  };
  return some(shape, ["forces", "institutions", "doctrine"]);
}

function mapOf(n, regions, factions) {
  const region = some({
    ...groundOf(n),
    ...same("income supply", n.stock),
    control: constantFrom(...factions),
    terrain: constant("hills"),
    value: n.factor,
    civilians: n.rate,
  });
  const pairs = regions.flatMap((a, place) => regions.slice(place + 1).map((b) => [a, b]));
  return tuple(
    each(regions, () => region),
    subarray(pairs),
  ).map(([tables, roads]) => {
    const bordersOf = (id) => roads.filter((road) => road.includes(id)).map(([a, b]) => (a === id ? b : a));
    return Object.fromEntries(regions.map((id) => [id, { ...tables[id], borders: bordersOf(id) }]));
  });
}

const INCIDENTS = {
  flood: { scope: "region", chance: 0.02, duration: 3, while_active: ["move_cost *= 2", "supply += 5"] },
  plague: { scope: "faction", chance: 0.02, on_start: ["strength *= 0.8", "morale -= 0.2 over 3"] },
  volunteers: { scope: "force", chance: 0.02, when: "strength > 0", on_start: ["strength += 7", "speed *= 2 for 2"] },
  sabotage: { scope: "site", chance: 0.05, on_start: ["status -= 0.4"] },
  revolt: { scope: "region", chance: 0.01, on_start: ["control = none"] },
  truce: { scope: "faction", chance: 0.02, on_start: ["allied.side_n_0 = not allied.side_n_0"] },
  invention: { scope: "faction", chance: 0.02, on_start: ["has.sword = not has.sword"] },
  airlift: { scope: "force", chance: 0.01, on_start: ["region = regions.land_n_0.index"] },
  plot: { scope: "institution", chance: 0.01, on_start: ["defected = 1"] },
};

function warOf(isExtreme, losses, regions, factions) {
  const n = numbers(isExtreme, losses === "discrete");
  const site = { ...same("status repair", n.share), importance: n.factor, supply: n.stock, fragility: n.rate };
  const combat = {
    losses: constant(losses),
    law: constantFrom("square", "linear"),
    ...same("noise morale_effect supply_effect precision", n.share),
    area_scale: isExtreme ? constantFrom(1e-6, 100, 100, 1e12) : between(50, 200),
    destroyed_below: constantFrom(0, 0.5, 5),
    dig_in: n.divisor,
  };
  const shape = {
    run: constant({ max_ticks: 25 }),
    combat: some(combat, ["losses"]),
    ...tablesOf(n),
    regions: mapOf(n, regions, factions),
    sites: each(["mill", "port"], () => some({ ...site, region: constantFrom(...regions) }, ["region"])),
    factions: each(factions, (id) =>
      factionOf(
        n,
        id,
        factions.filter((other) => other !== id),
        regions,
      ),
    ),
    incidents: some(Object.fromEntries(Object.entries(INCIDENTS).map(([id, incident]) => [id, constant(incident)]))),
  };
  return some(shape, ["run", "combat", "terrain", "force_types", "technology", "regions", "factions"]);
}

export function wars({ isExtreme = false } = {}) {
  return tuple(constantFrom("continuous", "discrete"), integer({ min: 1, max: 6 }), integer({ min: 2, max: 4 })).chain(
    ([losses, regions, factions]) => warOf(isExtreme, losses, idsOf("land_n", regions), idsOf("side_n", factions)),
  );
}
