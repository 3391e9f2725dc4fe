import fc from "fast-check";
import { expect, test } from "vitest";
import { Instance } from "../../src/engine/instance.ts";
import { createJob } from "../../src/engine/job.ts";
import { Run, STATE_ADDRESS } from "../../src/generated/layout.ts";
import { STREAM_BUFFER } from "../../src/rules/memory.ts";
import { chachaBlock, uniformAt } from "../support/chacha.ts";
import { columns, loaded, replay, world } from "../support/lab.ts";
import { VECTORS } from "./chacha-vectors.ts";

/** The core's four blocks of one window. */
async function windowOf(key, window, nonceLow, nonceHigh) {
  const { compiled } = await loaded(world({ metrics: { x: "uniform(0, 1)" } }));
  const { core, view } = await Instance.create({ ...(await createJob(compiled, "")), keys: key });
  view.setUint32(STATE_ADDRESS + Run.fields.index.offset, nonceLow, true);
  core.takeBranch(nonceHigh);
  core.refill(compiled.placement.streams, window);
  return Buffer.from(view.buffer, compiled.placement.streamBuffers + STREAM_BUFFER.wordsOffset, 256);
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
      },
    ),
    { seed: 1, numRuns: 25 },
  );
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
