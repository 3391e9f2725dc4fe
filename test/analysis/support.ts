import { lab, world } from "../support/lab.ts";

/** A world of one tick, with each of `draws` as an uncertain param. */
export function oneTick(draws, rest = {}) {
  const names = Object.keys(draws);
  return world({
    run: { max_ticks: 1, max_effects: 8 },
    ...rest,
    params: { ...Object.fromEntries(names.map((name) => [name, 0])), ...rest.params },
    uncertain: Object.fromEntries(names.map((name) => [`params.${name}`, draws[name]])),
  });
}

export async function sensitivity(source, options) {
  return lab.sensitivity(await lab.loadScenario(source), options);
}

export async function sweep(source, options) {
  return lab.sweep(await lab.loadScenario(source), options);
}

/** B is A with `set`, unless it is given. */
export async function compare(a, { b = a, set, ...options } = {}) {
  return lab.compare(await lab.loadScenario(a), await lab.loadScenario(b, { set }), options);
}

export const byPath = ({ inputs }) =>
  Object.fromEntries(inputs.map((input) => [input.path.replace("params.", ""), input]));

/** For each claim that `trial` returns as `[low, truth, high]`, the share of seeds in which it held. */
export async function coverage(seeds, trial) {
  const held = {};
  for (let seed = 0; seed < seeds; seed++) {
    for (const [name, [low, truth, high]] of Object.entries(await trial(seed)))
      held[name] = (held[name] ?? 0) + ((low ?? -Infinity) <= truth && truth <= (high ?? Infinity)) / seeds;
  }
  return held;
}

/** Three standard errors of a rate of 95% over 200 seeds. */
export const miscovered = (held) => Object.entries(held).filter(([, share]) => share < 0.904 || share > 0.996);

export const plain = Object.fromEntries(
  ["bold", "dim", "red", "yellow", "green", "cyan"].map((name) => [name, String]),
);
