import { expect, test } from "vitest";
import { readNumber, readSeed } from "../../src/scenario/typed.ts";
import { readAddress, readSetting, writeAddress } from "../../web/workbench/draft/address.ts";

const READERS = [(text) => readSetting("runs", text), (text) => readNumber(text), (text) => Number(readSeed(text))];

test.for(["10000", "10_000"])("Runs, a slider and Seed read %s alike", (text) => {
  expect(READERS.map((read) => read(text))).toEqual([10_000, 10_000, 10_000]);
});

test.for([
  ["1.000", 1000],
  ["1,000", 1000],
  ["2.500", 2500],
  ["10 000", 10_000],
  ["1.000.000", 1_000_000],
])("%s is ambiguous to each, and in an address", ([text, whole]) => {
  const inAddress = ["runs", "seed"].map((key) => () => readAddress(`#${key}=${text}`));
  for (const read of [...READERS, ...inAddress]) expect(() => read(text)).toThrow(`is ambiguous; write ${whole} `);
});

test("a slider takes decimals that are plainly so, and offers both readings of the others", () => {
  expect(["1.125", "0.500", "-1.5", "1000.000", "+.5"].map((text) => readNumber(text))).toEqual([
    1.125, 0.5, -1.5, 1000, 0.5,
  ]);
  expect(() => readNumber("1,250")).toThrow("write 1250 for the whole number, or else 1.25");
  expect(() => readNumber("0,5")).toThrow("write decimals with a point");
});

test("a seed that is text survives the address, however much it looks like a number", () => {
  for (const seed of ["1.000", "1_000", '"quoted"', "1e3"]) {
    for (const share of [undefined, "1.x"]) expect(readAddress(writeAddress({ seed, share })).seed).toBe(seed);
  }
  expect(readAddress("#seed=1_000&share=1.x").seed).toBe("1_000");
});
