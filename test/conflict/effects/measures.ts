// A case is a small war, a measure of it, and what each change to the war must make of that measure.
import { expect } from "vitest";
import { expectRate } from "../../support/fit.ts";
import { BLUE, batch, near, play } from "../support.ts";

/** `changes` maps `path = value` (or several, joined by "; ") to the measure after it. */
export function effects(layers, measure, before, changes) {
  return { layers, measure, before, changes };
}

/** Anything that a replay shows. */
export function seen(label, ticks, read, extra = []) {
  const check = async (layers, options, expected) =>
    expect(read(await play(ticks, [layers, extra], options))).toEqual(near(expected));
  return { label, check };
}

/** A formula, after so many ticks. */
export const after = (ticks, formula) =>
  seen(`${formula} after ${ticks}`, ticks, ({ metrics }) => metrics.measure, `metrics.measure = "${formula}"`);

export const column = (ticks, name) => seen(name, ticks, (story) => story.column(name));

/** The chance that a condition holds after so many ticks. */
export function chance(ticks, condition) {
  const runs = 2000;
  async function check(layers, options, expected) {
    const { metrics } = await batch(ticks, [layers, `metrics.measure = "${condition}"`], { ...options, runs });
    expectRate(Math.round(metrics.measure.mean * runs), runs, expected);
  }
  return { label: `the chance of ${condition}`, check };
}

/** The share of ticks in which blue finds red's army. */
export const sightings = {
  label: "the chance of a sighting",
  async check(layers, options, expected) {
    const ticks = 400;
    const places = (await play(ticks, layers, options)).column("factions.blue.knows.forces.red.army.region");
    expectRate(places.filter(Boolean).length, ticks, expected);
  },
};

export const ticksToReach = (region) =>
  seen(`ticks to reach ${region}`, 12, (story) => story.column(`${BLUE}.region`).indexOf(region) + 1 || "never");

const firstOrderOf = (story) => story.all("order").find(({ faction }) => faction === "blue");

export const firstOrder = seen("the first order", 1, (story) => {
  const { order, region } = firstOrderOf(story);
  return order === "advance" || order === "withdraw" ? `${order} ${region}` : order;
});

export const term = (order, name) =>
  seen(`the ${name} term of ${order}`, 1, (story) => firstOrderOf(story).scores[order][name]);
