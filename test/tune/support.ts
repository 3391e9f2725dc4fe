import { lab, world } from "../support/lab.ts";

/** A world of one tick. `numbers` are `[value, low, high]`, and `gates` are `[value, min, max, level]`. */
export function toy(numbers, gates, rest = {}) {
  const each = (table, entry) => Object.fromEntries(Object.entries(table).map(([key, value]) => entry(key, value)));
  return world({
    run: { runs: 1, max_ticks: 1 },
    params: each(numbers, (name, [value]) => [name, value]),
    tune: each(numbers, (name, [, low, high]) => [`params.${name}`, [low, high]]),
    gates: each(gates, (id, [value, min, max, level]) => [id, { value, min, max, level }]),
    ...rest,
  });
}

/** The same with luck: `u` is uniform and `z` is normal. */
export function noisyToy(numbers, gates, runs = 400) {
  return toy(numbers, gates, { run: { runs, max_ticks: 1 }, vars: { u: "uniform(0, 1)", z: "normal(0, 1)" } });
}

/** The result, with `to`: each changed value by the last part of its path. */
export async function tune(sources, { set, ...options } = {}) {
  const scenarios = await Promise.all([sources].flat().map((source) => lab.loadScenario(source, { set })));
  const result = await lab.tune(scenarios, options);
  return { ...result, to: Object.fromEntries(result.changes.map(({ path, to }) => [path.split(".").at(-1), to])) };
}

export const unmet = ({ gates }) => gates.filter(({ passed }) => !passed).map(({ id }) => id);
export const offTarget = ({ gates }) => gates.filter(({ onTarget }) => !onTarget).map(({ id }) => id);
