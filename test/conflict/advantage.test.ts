// An advantage never lowers a faction's wins beyond noise. HUNT=10 plays ten times the runs, from another seed.
import { describe, expect, test } from "vitest";
import { loadScenario, run } from "../../dist/node/index.js";

const HUNT = Number(process.env.HUNT ?? 1);
const RUNS = { starter: 1500, skirmish: 1000, insurgency: 400, frontier: 200 };

async function winsOf(name, set = {}, runs = RUNS[name] * HUNT) {
  const scenario = await loadScenario(`conflict/${name}`, { set });
  const { endings } = await run(scenario, { runs, seed: HUNT, jobs: 1 });
  const { document } = scenario;
  const rateOf = (faction) =>
    Object.entries(document.endings).reduce(
      (sum, [id, { winner }]) => sum + (winner === faction ? endings[id].rate : 0),
      0,
    );
  return { document, runs, rateOf };
}

/** Each as a setting, and 1 if it should help or -1 if it should not. */
function advantagesOf(document, id) {
  const { forces, attack, mobility, recon, command_delay: delay } = document.factions[id];
  const stronger = Object.entries(forces).map(([force, { strength }]) => [`forces.${force}.strength`, 1.2 * strength]);
  return [
    [Object.fromEntries(stronger), 1],
    [{ attack: 1.2 * attack }, 1],
    [{ mobility: 1.5 * mobility }, 1],
    delay > 0 ? [{ command_delay: 0 }, 1] : [{ command_delay: 1 }, -1],
    ...(document.intelligence ? [[{ recon: 3 * recon }, 1]] : []),
  ];
}

describe.each(Object.keys(RUNS))("in the %s", (name) => {
  test("no advantage hurts any faction", { timeout: 120_000 * HUNT }, async () => {
    const before = await winsOf(name, {}, 2 * RUNS[name] * HUNT);
    for (const id of Object.keys(before.document.factions)) {
      for (const [keys, sign] of advantagesOf(before.document, id)) {
        const set = Object.fromEntries(Object.entries(keys).map(([key, value]) => [`factions.${id}.${key}`, value]));
        const after = await winsOf(name, set);
        const [was, is] = [before.rateOf(id), after.rateOf(id)];
        const error = Math.sqrt((was * (1 - was)) / before.runs + (is * (1 - is)) / after.runs);
        expect.soft(sign * (is - was), JSON.stringify(set)).toBeGreaterThan(-3 * error);
      }
    }
  });
});

test("intelligence decides the insurgency", async () => {
  const informed = await winsOf("insurgency", { "factions.government.signals": 1 });
  expect(informed.rateOf("government") - (await winsOf("insurgency")).rateOf("government")).toBeGreaterThan(0.15);
});

test("a capital of the frontier seldom falls with half as much again as its captor's strength within two borders", async () => {
  const { regions, factions } = (await loadScenario("conflict/frontier")).document;
  const around = (ids) => [...new Set(ids.flatMap((id) => [id, ...regions[id].borders]))];
  const strengthOf = (faction, ids) =>
    `total(force, if(faction.index == ${faction} and (${ids.map((id) => `region == regions.${id}.index`).join(" or ")}), strength, 0))`;
  const late = Object.entries(factions).flatMap(([id, { doctrine }]) => {
    const [own, holder] = [`factions.${id}.index`, `regions.${doctrine.primary[0]}.control`];
    const needless = `${strengthOf(own, around(around(doctrine.primary)))} >= 1.5 * ${strengthOf(holder, doctrine.primary)}`;
    return [`needless = ${needless}`, "fell = 1"].map(
      (statement) => `${statement} if fell == 0 and ${holder} != ${own}`,
    );
  });
  const watch = { name: "watch.json", text: JSON.stringify({ vars: { fell: 0, needless: 0 }, rules: { late } }) };
  const { metrics } = await run(await loadScenario("conflict/frontier", { with: [watch] }), { runs: 800, jobs: 1 });
  expect(metrics.needless.mean / metrics.fell.mean).toBeLessThan(0.1);
});
