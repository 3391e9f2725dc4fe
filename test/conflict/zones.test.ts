// The core takes regions 64 at a time and types four at a time. Where those cuts fall must never show.
import fc from "fast-check";
import { expect, test } from "vitest";
import { conflict, replay } from "../support/lab.ts";
import { wars } from "./wars.ts";

const some = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, place) => entry(place)));

/** Islands that nobody wants or holds, sorted after each of the war's regions, and unused types before its own. */
function padded(war, islands, types) {
  const regions = Object.keys(war.regions).map((id) => some(islands, (place) => [`${id}_${place}`, { value: 0 }]));
  return {
    ...war,
    regions: Object.assign({}, war.regions, ...regions),
    force_types: { ...war.force_types, ...some(types, (place) => [`extra_${place}`, {}]) },
    // These could pick an island, or name a region by its index.
    incidents: {},
  };
}

async function forcesOf(war) {
  const { frames } = await replay(conflict(""), { with: [{ name: "war.json", text: JSON.stringify(war) }] });
  return frames.map((frame) => Object.entries(frame).filter(([name]) => /^factions\.\w+\.forces\./.test(name)));
}

test("a war spread over several zones and blocks of types is the same war", async () => {
  const check = async (war, islands, types) => {
    expect(await forcesOf(padded(war, islands, types))).toEqual(await forcesOf(padded(war, 0, 0)));
  };
  const property = fc.asyncProperty(wars(), fc.constantFrom(20, 62, 63), fc.constantFrom(2, 4, 6), check);
  await fc.assert(property, { seed: 1, numRuns: 8, endOnFailure: true, unbiased: true });
});
