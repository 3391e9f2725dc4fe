import { expect, test } from "vitest";
import { expectCounts, sum } from "../support/fit.ts";
import { explodingChances, keptChances } from "./dice-odds.ts";
import { expectScriptRefusedAt, outcomes } from "./support.ts";

const RUNS = 30_000;

/** Totals too rare for a bin of their own share one. */
async function expectFit(roll, chances) {
  const { x } = await outcomes(`x = ${roll}`, {}, RUNS);
  expect(x.filter((total) => !chances.has(total))).toEqual([]);
  const common = [...chances].filter(([, chance]) => chance * RUNS >= 10);
  const counts = common.map(([total]) => x.filter((rolled) => rolled === total).length);
  const shares = common.map(([, chance]) => chance);
  if (common.length === chances.size) expectCounts(counts, shares);
  else expectCounts([...counts, RUNS - sum(counts)], [...shares, 1 - sum(shares)]);
}

test.each([
  ["3d6", 3, 6, 3],
  ["4d6kh3", 4, 6, 3],
  ["2d20kh1", 2, 20, 1],
  ["2d20kl1", 2, 20, -1],
  ["5d4kl2", 5, 4, -2],
  ["3d6kh3", 3, 6, 3],
  ["14d2kl7", 14, 2, -7],
  ["5d10kh1", 5, 10, 1],
])("%s fits its enumeration", (roll, count, sides, kept) => expectFit(roll, keptChances(count, sides, kept)));

test.each([
  [1, 6],
  [3, 4],
  [9, 2],
])("%id%i! fits its convolution", (count, sides) => expectFit(`${count}d${sides}!`, explodingChances(count, sides)));

test("the enumeration gives the published mean of 4d6 less the lowest", () => {
  expect(sum([...keptChances(4, 6, 3)].map(([total, chance]) => total * chance))).toBeCloseTo(15869 / 1296, 12);
});

test.each([
  ["3d6", "dice(3, 6)"],
  ["1d20+1d4*2", "dice(1, 20) + dice(1, 4) * 2"],
  ["1d6!=3", "dice(1, 6) != 3"],
  ["-1d6%2", "-dice(1, 6) % 2"],
  ["9d6kh9", "dice(9, 6)"],
  ["1d6! != 3", "1d6! - 3 != 0"],
])("%s makes the draws of %s", async (roll, formula) => {
  expect(await outcomes(`x = ${roll}`, {}, 40)).toEqual(await outcomes(`x = ${formula}`, {}, 40));
});

test("d20 is a name", async () => {
  expect((await outcomes("x = d20 + 1d1", { vars: { d20: 7 } })).x).toEqual([8]);
});

test.each([
  ["x = ¦d20", "as in 1d20"],
  ["x = ¦3D6", "write 3d6"],
  ["x = 3 ¦d6", "write 3d6"],
  ["x = (y + 1)¦d6", "write dice(count, 6)"],
  ["x = ¦2d(y)", "write dice(2, sides)"],
  ["x = ¦1d%", "write 1d100"],
  ["x = ¦2d20kh", "as in 2d20kh1"],
  ["x = ¦4d6k3", "write kh3"],
  ["x = ¦4d6dl1", "4d6kh3"],
  ["x = ¦2d6kh3", "keeps 3 of 2 dice"],
  ["x = ¦4d6kh3!", "not both"],
  ["x = ¦1d1!", "for ever"],
  ["x = ¦1d0", "sides must be at least 1"],
  ["x = ¦300d6kh1", "1 to 256 dice"],
])("%s", expectScriptRefusedAt);
