import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { leaves, valueAt } from "../../src/scenario/data.ts";
import { merge } from "../../src/scenario/merge.ts";
import { journey, loaded } from "../support/lab.ts";
import { daily, drive, expectWithin, forAll, keyPaths, PAIRS, runBuilt, STRATEGIES, TABLES } from "./support.ts";

const overlayOf = (strategy) => `journey/overlays/${strategy}`;

describe("overlays", () => {
  const strategy = fc.constantFrom(...STRATEGIES).map(overlayOf);

  test("merge to one scenario however they are grouped, the later one winning", () =>
    forAll(
      { first: strategy, second: strategy },
      async ({ first, second }) => {
        const flat = await loaded("journey/deep", { with: [first, second] });
        const left = await loaded(journey({ extends: ["journey/deep", first] }), { with: [second] });
        const right = await loaded("journey/deep", { with: [journey({ extends: [first, second] })] });
        expect(left.document).toEqual(flat.document);
        expect(right.document).toEqual(flat.document);
        for (const [path, value] of leaves(flat.layers.at(-1).data)) expect(valueAt(flat.document, path)).toBe(value);
      },
      10,
    ));

  test("leave what they are laid over untouched", async () => {
    const { layers } = await loaded("journey/deep-aggressive");
    const before = JSON.stringify(layers);
    expect(merge(layers)).toEqual(merge(layers));
    expect(JSON.stringify(layers)).toBe(before);
  });

  test.each(STRATEGIES)("%s is valid alone, and leaves the name to the family", async (strategy) => {
    const { warnings, document } = await loaded(overlayOf(strategy));
    expect(warnings).toEqual([]);
    expect(document.name).toBeUndefined();
  });
});

describe.each(PAIRS)("%s", (pair) => {
  test("resolves with a value for every key", async () => {
    const { document, warnings } = await loaded(pair);
    const paths = TABLES.flatMap((table) => keyPaths([table], (path) => Object.keys(valueAt(document, path))[0]));
    expect(paths).toContainEqual(["mechanic", "fee"]);
    expect(paths.filter((path) => valueAt(document, path) === undefined)).toEqual([]);
    expect(warnings).toEqual([]);
  });

  test("has a base speed within its bounds", async () => {
    const { travel } = (await loaded(pair)).document;
    expect([travel.mpd_min, travel.mpd_max]).toEqual([8, 22]);
    expectWithin(travel.mpd_base, travel.mpd_min, travel.mpd_max);
  });

  test("is a family and an overlay, with no numbers of its own but gates", async () => {
    const { name, gates: _, ...rest } = (await loaded(pair)).layers.at(-1).data;
    const [, family, strategy] = /^(.*?)-(.*)$/.exec(pair);
    expect(name).toBeTypeOf("string");
    expect(rest).toEqual({ extends: [family, overlayOf(strategy)] });
  });
});

describe.each(["classic", "deep"])("beside the balanced player on the %s road", (family) => {
  async function gainOf(strategy) {
    const [balanced, other] = await Promise.all(
      ["balanced", strategy].map((one) => runBuilt(`journey/${family}-${one}`, { runs: 2000 })),
    );
    return (metric) => other.metrics[metric].mean - balanced.metrics[metric].mean;
  }

  test("the aggressive one is faster, breaks down more, is turned back more and survives less", async () => {
    const gain = await gainOf("aggressive");
    for (const metric of ["mpd", "vehicle_breakdowns", "crossing_failures"])
      expect(gain(metric), metric).toBeGreaterThan(0);
    expect(gain("survived")).toBeLessThan(0);
  });

  test("the conservative one is slower, wears the vehicle less, shows more permits and survives more", async () => {
    const gain = await gainOf("conservative");
    for (const metric of ["mpd", "wear"]) expect(gain(metric), metric).toBeLessThan(0);
    for (const metric of ["permit_uses", "survived"]) expect(gain(metric), metric).toBeGreaterThan(0);
  });

  test("the resource manager keeps more cash and supplies, and survives more", async () => {
    const gain = await gainOf("resource-manager");
    for (const metric of ["cash", "supplies", "survived"]) expect(gain(metric), metric).toBeGreaterThan(0);
  });
});

describe("a strategy's thresholds", () => {
  test.each(["health", "sanity"])("ease the pace as %s falls", async (pool) => {
    const trip = await drive(5, { upkeep: { [pool]: 20 }, strategy: { blitz_above: 0.8, heated_above: 0.4 } });
    expect(daily(trip, "pace")).toEqual(["blitz", "heated", "heated", "steady", "steady"]);
  });

  test("steady the pace of a worn vehicle", async () => {
    const trip = await drive(4, { wear: { base: 1 }, strategy: { blitz_above: 0, steady_above_wear: 1 } });
    expect(daily(trip, "pace")).toEqual(["blitz", "blitz", "steady", "steady"]);
  });

  test("thin the diet as supplies fall", async () => {
    const trip = await drive(5, { upkeep: { supplies: 20 }, strategy: { hearty_above: 0.8, meagre_below: 0.4 } });
    expect(daily(trip, "diet")).toEqual(["hearty", "normal", "normal", "normal", "meagre"]);
  });
});
