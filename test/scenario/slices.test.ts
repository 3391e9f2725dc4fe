// Loading as a page does it: in slices, with other work in between.
import { expect, test } from "vitest";
import { setInterruptibleRunner } from "../../src/common/interruptible.ts";
import { load } from "../../src/engine/load.ts";
import { sources } from "../../src/node/files.ts";

const NAMES = ["journey/classic-balanced", "conflict/skirmish", "nation/starter", "world/deckbuilder"];

function bytesOf({ compiled: { formulas, placement } }) {
  return [formulas, ...placement.segments.map(({ bytes }) => bytes)].map((bytes) => Buffer.from(bytes).toString("hex"));
}

/** With a slice for every step. */
async function sliced(work, onSlice) {
  setInterruptibleRunner(async (slice) => {
    onSlice();
    return slice();
  }, 0);
  return work().finally(() => setInterruptibleRunner(async (slice) => slice()));
}

test("scenarios that take turns step by step compile to the bytes that each does alone", async () => {
  const loadAll = () => Promise.all(NAMES.map((name) => load(name, sources)));
  const alone = await loadAll();
  let slices = 0;
  const inTurns = await sliced(loadAll, () => slices++);
  expect(inTurns.map(bytesOf)).toEqual(alone.map(bytesOf));
  expect(slices).toBeGreaterThan(alone.reduce((sum, { compiled }) => sum + compiled.formulaCount, 0));
});

test("a load that is no longer wanted stops at its next slice", async () => {
  const stop = new AbortController();
  let slices = 0;
  const loading = sliced(
    () => load(NAMES[0], sources, { signal: stop.signal }),
    () => ++slices === 20 && stop.abort(),
  );
  await expect(loading).rejects.toThrow("aborted");
  expect(slices).toBe(20);
});
