import { replay, world } from "./lab.ts";

/** One var's value at the end of each tick of run 0. */
export async function series(name, ticks, body) {
  const { frames, error } = await replay(world({ ...body, run: { max_ticks: ticks, ...body.run } }));
  if (error) throw new Error(`${error.key}: ${error.message}`);
  return frames.map((frame) => frame[name]);
}
