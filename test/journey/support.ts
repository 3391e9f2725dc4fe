// Small hand-made journeys, and ways to read their replays.
import fc from "fast-check";
import { expect } from "vitest";
import { loadScenario, run } from "../../dist/node/index.js";
import { journeySchema } from "../../src/models/journey/schema.ts";
import { rulesSchema } from "../../src/rules/schema.ts";
import { keysAt, schemasAt } from "../../src/scenario/shape.ts";
import { journey, replay } from "../support/lab.ts";

export const STRATEGIES = ["balanced", "aggressive", "conservative", "resource-manager"];
export const PAIRS = ["classic", "deep"].flatMap((family) => STRATEGIES.map((one) => `journey/${family}-${one}`));
export const FAILURES = ["vehicle", "sanity", "exposure", "crossing", "other"];

/** The tables that the journey adds to the shared rules. */
export const TABLES = Object.keys(journeySchema.shape).filter((key) => !(key in rulesSchema.shape));

/** A scenario's values for those tables. */
export const tablesOf = (document) => Object.fromEntries(TABLES.map((table) => [table, document[table]]));

/** The path of every key under `path`. `idAt` names the entry to follow in a table whose entries the user names. */
export function keyPaths(path, idAt) {
  const isNamed = schemasAt(journeySchema, path).every((schema) => schema.type === "record");
  const keys = isNamed ? [idAt(path)] : keysAt(journeySchema, path);
  return keys.length === 0 ? [path] : keys.flatMap((key) => keyPaths([...path, key], idAt));
}

/** A large batch of a preset, on the built library: its core has no assertions and is several times faster. */
export const runBuilt = async (preset, options) => run(await loadScenario(preset), { jobs: 1, ...options });

/** So many days at 10 miles a day on a road with no end, and nothing else unless `tables` adds it. */
export function road(days, tables = {}) {
  return journey({
    ...tables,
    run: { max_ticks: days },
    route: { miles: 1e6, ...tables.route },
    travel: { mpd_base: 10, ...tables.travel },
  });
}

export const drive = (days, tables, options) => replay(road(days, tables), options);

/** Rules that hold the party up on exactly these days. */
export function stopsOn(days) {
  return {
    start: days.includes(0) ? ["delay += 1"] : [],
    late: days.filter((day) => day > 0).map((day) => `delay += 1 if tick == ${day - 1}`),
  };
}

/** Strategies that keep one pace while the party has any health and sanity. */
export const AT_PACE = { steady: {}, heated: { heated_above: 0 }, blitz: { blitz_above: 0 } };

export const daily = ({ frames }, name) => frames.map((frame) => frame[name]);
export const eventsOf = ({ events }, type) => events.filter((event) => event.type === type);
export const daysTagged = ({ frames }, tag) =>
  frames.filter(({ tags }) => tags.split(" ").includes(tag)).map(({ tick }) => tick);

/** What one phase changed, as `[day, name, amount]`. */
export function ledger(trip, phase) {
  return eventsOf(trip, "change")
    .filter(({ cause }) => cause.type === "phase" && cause.id === phase)
    .map(({ tick, name, from, to }) => [tick, name, to - from]);
}

/** Equal to these numbers but for rounding. */
export const near = (values) => values.map((value) => expect.closeTo(value, 9));

export const between = (min, max) => fc.double({ min, max, noNaN: true });

/** Checks a property on cases from a fixed seed. */
export const forAll = (arbitraries, check, numRuns = 15) =>
  fc.assert(fc.asyncProperty(fc.record(arbitraries), check), { seed: 1, numRuns });

export function expectWithin(value, low, high) {
  expect(value).toBeGreaterThanOrEqual(low);
  expect(value).toBeLessThanOrEqual(high);
}
