// The address names the batch on show: #scenario=journey/classic-balanced&runs=1000&seed=7
import { InputError, type Problem, type RunOptions } from "../../src/index.ts";
import { PRESETS } from "../../src/presets.ts";
import { grouped, LIMITS } from "../../src/scenario/limits.ts";
import { quoted } from "../../src/scenario/problem.ts";
import { unknown } from "../../src/scenario/suggest.ts";

const SETTINGS = ["scenario", "runs", "seed"] as const;

/** As typed, and not yet checked. A blank leaves the scenario's own value. */
export type Address = Record<string, string>;

const FIRST_SCENARIO = "journey/classic-balanced";

export function readAddress(hash: string): Address {
  const given = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  return { runs: "", seed: "", ...given, scenario: given.scenario || FIRST_SCENARIO };
}

export function writeAddress(address: Address): string {
  const given = Object.entries(address).filter(([, value]) => value !== "");
  return `#${new URLSearchParams(given)}`.replaceAll("%2F", "/");
}

/** Throws an InputError that lists every problem. */
export function checkAddress({ scenario, runs, seed, ...rest }: Address): RunOptions {
  const problems: Problem[] = Object.keys(rest).map((key) => ({ message: unknown("setting", key, SETTINGS) }));
  if (!PRESETS.has(scenario)) problems.push({ key: "scenario", message: unknown("preset", scenario, PRESETS.keys()) });

  // The page prints 10,000, so it reads that too.
  const count = Number(runs.replace(/,(?=\d{3}\b)/g, ""));
  if (runs !== "" && !(Number.isInteger(count) && count >= 1 && count <= LIMITS.runs)) {
    const message = `expected a whole number from 1 to ${grouped(LIMITS.runs)}, found ${quoted(runs)}`;
    problems.push({ key: "runs", message });
  }
  if (problems.length > 0) throw new InputError(problems);
  return { runs: runs === "" ? undefined : count, seed: seed || undefined };
}
