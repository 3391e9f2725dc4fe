// What must hold of any war. HUNT=50 plays fifty times as many, from another seed.
import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../support/fit.ts";
import { columns, conflict, replay, run } from "../support/lab.ts";
import { near } from "./support.ts";
import { haunted, renamed, reversed, withoutDice } from "./variants.ts";
import { wars } from "./wars.ts";

const HUNT = Number(process.env.HUNT ?? 1);

function property(name, numRuns, arbitrary, check) {
  const settings = { seed: HUNT, numRuns: numRuns * HUNT, endOnFailure: true, unbiased: true };
  test(name, { timeout: 60_000 * HUNT }, () => fc.assert(fc.asyncProperty(arbitrary, check), settings));
}

const SHARE = /^tension$|\.(morale|equipment|supply|status|loyalty|stability|support|infrastructure|reach\.\w+)$/;
const FORCE_STRENGTH = /^factions\.\w+\.forces\.\w+\.strength$/;
const forcesOf = (frame, faction) =>
  Object.keys(frame).filter((name) => name.startsWith(`factions.${faction}.forces.`) && name.endsWith(".strength"));

/** The war, with each faction's gains in its frames. */
const audited = (war) => ({ ...war, kinds: { faction: { vars: { gained: 0 }, tick: ["gained = gains"] } } });

function numbersOutOfRange(frames) {
  const isLegal = (name, value) => value >= 0 && value < Infinity && (value <= 1 + 1e-12 || !SHARE.test(name));
  return frames.flatMap((frame) =>
    Object.entries(frame).filter(([name, value]) => typeof value !== "string" && !isLegal(name, value)),
  );
}

function unbalancedBooks(war, frames) {
  return frames.flatMap((frame) =>
    Object.keys(war.factions).flatMap((faction) => {
      const [strength, gained, losses] = ["strength", "gained", "losses"].map(
        (name) => frame[`factions.${faction}.${name}`],
      );
      const starts = Object.values(war.factions[faction].forces).map((force) => force.strength);
      const opening = sum(war.combat.losses === "discrete" ? starts.map(Math.round) : starts);
      const ofForces = sum(forcesOf(frame, faction).map((name) => frame[name]));
      const gap = Math.max(Math.abs(opening + gained - losses - strength), Math.abs(ofForces - strength));
      return gap <= 1e-12 * (1 + opening + gained) ? [] : [{ tick: frame.tick, faction, gap }];
    }),
  );
}

/** Each change of a force's strength must start where the one before ended, and the last must end at the frame. */
function untracedChanges({ frames, events }) {
  const changes = events.filter(({ type, name }) => type === "change" && FORCE_STRENGTH.test(name));
  const traced = new Map();
  const gaps = [];
  for (const [tick, frame] of frames.entries()) {
    for (const change of changes.filter((event) => Math.max(event.tick, 0) === tick)) {
      if ((traced.get(change.name) ?? change.from) !== change.from) gaps.push(change);
      traced.set(change.name, change.to);
    }
    for (const name of Object.keys(frame).filter((key) => FORCE_STRENGTH.test(key))) {
      if ((traced.get(name) ?? frame[name]) !== frame[name]) gaps.push({ tick, name });
      traced.set(name, frame[name]);
    }
  }
  return gaps;
}

async function expectSound(war) {
  const story = await replay(conflict(audited(war)));
  expect(story.error ?? null).toBeNull();
  expect(numbersOutOfRange(story.frames)).toEqual([]);
  expect(unbalancedBooks(war, story.frames)).toEqual([]);
  expect(untracedChanges(story)).toEqual([]);
  if (war.combat.losses === "discrete") {
    const strengths = Object.keys(war.factions).flatMap((id) =>
      story.frames.map((frame) => frame[`factions.${id}.strength`]),
    );
    expect(strengths.filter((strength) => !Number.isInteger(strength))).toEqual([]);
  }
  const rows = await columns(conflict(audited(war)), { runs: 8 });
  expect(rows.ending).not.toContain("error");
  expect(rows).toMatchObject(
    Object.fromEntries(Object.entries(story.metrics).map(([name, value]) => [name, [value, ...rows[name].slice(1)]])),
  );
}

property("strength is accounted for in every frame, and a replay is its batch's row", 10, wars(), expectSound);
property("and so too at the ends of every range", 15, wars({ isExtreme: true }), expectSound);

property("the order of keys and borders leaves the digest alone", 8, wars(), async (war) => {
  const [first, second] = [await run(conflict(war), { runs: 10 }), await run(conflict(reversed(war)), { runs: 10 })];
  expect(second.digest).toBe(first.digest);
});

property("renaming regions, factions and forces changes no mean beyond sampling error", 6, wars(), async (war) => {
  const runs = 400;
  const first = (await run(conflict(war), { runs })).metrics;
  const second = renamed((await run(conflict(renamed(war)), { runs })).metrics);
  for (const [name, { mean, sd }] of Object.entries(first)) {
    const error = Math.hypot(sd, second[name].sd) / Math.sqrt(runs);
    expect(Math.abs(second[name].mean - mean), name).toBeLessThanOrEqual(5 * error + 1e-6 * (1 + mean));
  }
});

property("where nothing is left to luck, renaming changes nothing at all", 10, wars().map(withoutDice), async (war) => {
  const first = (await run(conflict(war), { runs: 30 })).metrics;
  // Otherwise luck has broken a tie.
  fc.pre(Object.values(first).every(({ min, max }) => min === max));
  const second = renamed((await run(conflict(renamed(war)), { runs: 9 })).metrics);
  for (const [name, { p50 }] of Object.entries(first)) expect(second[name].p50, name).toBeCloseTo(p50, 6);
});

property("a force that nobody can see changes nobody's orders", 8, wars(), async (war) => {
  const ordersWith = async (forces) =>
    (await replay(conflict(haunted(war, forces)))).events.filter(({ type }) => type === "order");
  const orders = await ordersWith({});
  fc.pre(orders.length > 0);
  expect(await ordersWith({ host: { region: "cave", strength: 5000, firepower: 1 } })).toEqual(orders);
});

property("each order has the top total, and each total is the sum of its terms", 6, wars(), async (war) => {
  const orders = (await replay(conflict(war))).events.filter(({ type }) => type === "order");
  const wrong = orders.filter(({ order, region, scores }) => {
    const open = Object.values(scores).filter(Boolean);
    const addsUp = (score) =>
      Math.abs(score.control + score.supply + score.risk + score.politics + score.noise - score.total) < 1e-12;
    const isBest = open.every(({ total }) => total <= scores[order].total);
    return !(open.every(addsUp) && isBest && scores[order].region === region && scores.hold);
  });
  expect(wrong).toEqual([]);
});

// The core keeps plans and supply lines until something changes, and a write to any parameter renews them all.
property("a rule that changes a parameter and restores it changes nothing", 10, wars(), async (war) => {
  const fidget = { chance: 1, on_start: ["movement.contested *= 2", "movement.contested *= 0.5"] };
  const plain = await columns(conflict(war), { runs: 20 });
  const restless = await columns(conflict({ ...war, incidents: { ...war.incidents, fidget } }), { runs: 20 });
  expect(restless).toEqual(near(plain));
});

property("a force moves at most one border a tick, and never over a red line", 6, wars(), async (war) => {
  const moves = (await replay(conflict(war))).events.filter(({ type }) => type === "move");
  const isLegal = ({ faction, from, region }) =>
    war.regions[from].borders.includes(region) && !war.factions[faction].doctrine.red_lines.includes(region);
  expect(moves.filter((move) => !isLegal(move))).toEqual([]);
  expect(new Set(moves.map(({ tick, force }) => `${tick} ${force}`)).size).toBe(moves.length);
});
