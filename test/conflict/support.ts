// Small wars, written as layers of TOML, and what their replays show.
import { expect } from "vitest";
import { conflict, replay, run } from "../support/lab.ts";

export const BLUE = "factions.blue.forces.army";
export const RED = "factions.red.forces.army";

/** `map("a-b-c b-d")` has a road from a to c, and a branch to d. */
export function map(roads) {
  const borders = {};
  for (const road of roads.split(" ").map((text) => text.split("-"))) {
    for (const [place, id] of road.entries()) {
      borders[id] = [...(borders[id] ?? []), road[place - 1], road[place + 1]].filter(Boolean);
    }
  }
  return Object.entries(borders).map(([id, others]) => `regions.${id}.borders = ${JSON.stringify(others)}`);
}

export const holds = (faction, regions) => regions.split(" ").map((id) => `regions.${id}.control = "${faction}"`);

/** `who` is "blue", whose force is then called army, or "blue.scouts". It is unarmed unless it says. */
export function force(who, region, strength, firepower = 0) {
  const [faction, id = "army"] = who.split(".");
  return `factions.${faction}.forces.${id} = { region = "${region}", strength = ${strength}, firepower = ${firepower} }`;
}

/** A doctrine that wants this region and no other. */
export const wants = (faction, region) => `factions.${faction}.doctrine = { expansion = 0, primary = ["${region}"] }`;

/** Statements that run in the events phase of one tick. */
export const onTick = (tick, ...statements) =>
  `incidents.on_${tick} = { chance = 1, when = "tick == ${tick}", on_start = ${JSON.stringify(statements)} }`;

function stacked(ticks, layers, options) {
  const overlays = layers.flat(Infinity).map((text, place) => ({ name: `layer${place}.toml`, text }));
  return [conflict(`run.max_ticks = ${ticks}`), { with: overlays, ...options }];
}

export const batch = (ticks, layers, options) => run(...stacked(ticks, layers, options));

/** A replay, with `column(name)` for one value at the end of each tick and `all(type)` for its events of one type. */
export async function play(ticks, layers, options) {
  const story = await replay(...stacked(ticks, layers, options));
  expect(story.error ?? null).toBeNull();
  return {
    ...story,
    last: story.frames.at(-1),
    column: (name) => story.frames.map((frame) => frame[name]),
    all: (type) => story.events.filter((event) => event.type === type),
  };
}

/** For `toEqual`: the same shape, with each number to six places. */
export function near(value) {
  if (typeof value === "number") return expect.closeTo(value, 6);
  if (Array.isArray(value)) return value.map(near);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, near(inner)]));
}

/** What is left of `own` after one tick of aimed fire, where each of its units kills `rate` and each enemy `enemyRate`. */
export function squareLaw(own, rate, enemy, enemyRate) {
  const pace = Math.sqrt(rate * enemyRate);
  return own * Math.cosh(pace) - enemy * Math.sqrt(enemyRate / rate) * Math.sinh(pace);
}
