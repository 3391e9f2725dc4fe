import fc from "fast-check";
import { expect, test } from "vitest";
import { Instance } from "../../src/engine/instance.ts";
import { createJob } from "../../src/engine/job.ts";
import { PROGRAM_ADDRESS, Program, Run, STATE_ADDRESS, Stream } from "../../src/generated/layout.ts";
import { chachaBlock, uniformAt } from "../support/chacha.ts";
import { columns, loaded, replay, world } from "../support/lab.ts";
import { VECTORS } from "./chacha-vectors.ts";

/** The core's four blocks of one window. */
async function windowOf(key, window, nonceLow, nonceHigh, isShared = false, refill = "refill") {
  const { compiled } = await loaded(world({ metrics: { x: "uniform(0, 1)" } }));
  const { core, view } = await Instance.create({ ...(await createJob(compiled, "")), keys: key });
  view.setUint32(STATE_ADDRESS + Run.fields.index.offset, nonceLow, true);
  if (!isShared) view.setInt32(PROGRAM_ADDRESS + Program.fields.sharedBlocks.offset, 0);
  core.takeBranch(nonceHigh);
  const stream = compiled.placement.streams;
  for (const word of isShared || refill === "refillBlock" ? [48n, 0n, 32n, 16n] : [0n])
    core[refill](stream, 64n * window + word);
  return Buffer.from(view.buffer, view.getInt32(stream + Stream.fields.words.offset, true), 256);
}

test.each(VECTORS)("the core gives published vector $name", async ({ key, nonce, blocks }) => {
  const nonceBytes = Buffer.from(nonce, "hex");
  const words = await windowOf(Buffer.from(key, "hex"), 0n, nonceBytes.readUInt32LE(0), nonceBytes.readUInt32LE(4));
  expect(words.toString("hex", 0, 128)).toBe(blocks.join(""));
});

test("all four lanes agree with a scalar ChaCha8 at any counter", async () => {
  const word = fc.nat(2 ** 32 - 1);
  await fc.assert(
    fc.asyncProperty(
      fc.uint8Array({ minLength: 32, maxLength: 32 }),
      fc.bigInt(0n, 2n ** 58n - 1n),
      word,
      word,
      async (key, window, low, high) => {
        const expected = [0n, 1n, 2n, 3n].map((lane) =>
          Buffer.from(chachaBlock(key, 4n * window + lane, low, high).buffer),
        );
        expect(await windowOf(key, window, low, high)).toEqual(Buffer.concat(expected));
        expect(await windowOf(key, window, low, high, true)).toEqual(Buffer.concat(expected));
        expect(await windowOf(key, window, low, high, false, "refillBlock")).toEqual(Buffer.concat(expected));
        expect(await windowOf(key, window, low, 0, true)).toEqual(await windowOf(key, window, low, 0));
      },
    ),
    { seed: 1, numRuns: 25 },
  );
});

test("neighbouring runs and branches share blocks, and each finds its own", async () => {
  const key = new Uint8Array(32).fill(7);
  const { compiled } = await loaded(world({ metrics: { x: "uniform(0, 1)" } }));
  const { core, view } = await Instance.create({ ...(await createJob(compiled, "")), keys: key });
  const stream = compiled.placement.streams;
  const words = view.getInt32(stream + Stream.fields.words.offset, true);
  const visit = fc.tuple(fc.nat(9), fc.constantFrom(0, 0, 1, 7, 8, 2 ** 31), fc.constantFrom(0n, 32n, 2n ** 32n));
  for (const [run, branch, block] of fc.sample(visit, { seed: 1, numRuns: 500 })) {
    view.setUint32(STATE_ADDRESS + Run.fields.index.offset, run, true);
    core.takeBranch(branch);
    core.refill(stream, 16n * block);
    expect(Buffer.from(view.buffer, words, 64)).toEqual(Buffer.from(chachaBlock(key, block, run, branch).buffer));
  }
});

test("an uncertain input is word 0 of the stream keyed by the seed and its path", async () => {
  const drawn = await columns(world({ params: { x: 0 }, uncertain: { "params.x": "uniform(0, 1)" } }), {
    runs: 5,
    seed: "été",
  });
  expect(drawn["params.x"]).toEqual([0, 1, 2, 3, 4].map((run) => uniformAt("été", "uncertain:params.x", run, 0)));
});

test("a draw in tick t is word t + 1 of its own stream, whether or not a condition guards it", async () => {
  const tick = ["steady = uniform(0, 1)", "guarded = uniform(0, 1) if tick % 50 == 0"];
  const { frames } = await replay(
    world({ run: { max_ticks: 201 }, vars: { steady: 0, guarded: 0 }, rules: { tick } }),
    { run: 7, seed: 3 },
  );
  expect(frames.map((frame) => frame.steady)).toEqual(
    frames.map(({ tick: t }) => uniformAt(3, "rules.tick:steady", 7, t + 1)),
  );
  expect(frames[200].guarded).toBe(uniformAt(3, "rules.tick:guarded", 7, 201));
});
