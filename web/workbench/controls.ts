// The form, as a view of the address.
import type { Result } from "../../src/index.ts";
import type { Address } from "./address.ts";
import { byId, element } from "./dom.ts";
import { presetGroups } from "./picker.ts";

const scenario = byId<HTMLSelectElement>("scenario");
const runs = byId<HTMLInputElement>("runs");
const seed = byId<HTMLInputElement>("seed");

/** Stands in for a scenario that the address names and the picker does not offer. */
const unlisted = element("option", {});

function select(name: string): void {
  unlisted.remove();
  scenario.value = name;
  if (scenario.selectedIndex >= 0) return;
  unlisted.value = unlisted.text = name;
  scenario.prepend(unlisted);
  scenario.value = name;
}

export async function fillPicker(): Promise<void> {
  const groups = await presetGroups();
  const selected = scenario.value;
  scenario.append(...groups);
  select(selected);
}

export function readControls(): Address {
  return { scenario: scenario.value, runs: runs.value.trim(), seed: seed.value };
}

export function showAddress(address: Address): void {
  select(address.scenario);
  runs.value = address.runs;
  seed.value = address.seed;
}

/** A blank field means the scenario's own value, which the result reveals. */
export function showDefaults(address: Address, result: Result): void {
  runs.placeholder = address.runs ? "default" : `${result.runs}`;
  seed.placeholder = address.seed ? "default" : result.seed;
}
