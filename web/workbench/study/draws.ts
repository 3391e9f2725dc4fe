// Where the draws of a scenario's uncertain inputs fall.
import { createJob, Instance } from "../../../src/page/batch.ts";
import type { Loaded } from "../../../src/page/scenario.ts";
import { canonicalPath } from "../../../src/page/scenario.ts";

const DRAWS = 2000;
const TAIL = 0.025;

/** By canonical path, the middle 95% of each input's draws. One whose draws all fail is left out. */
export async function drawnRanges({ compiled }: Loaded): Promise<Map<string, [number, number]>> {
  if (compiled.inputs.length === 0) return new Map();
  const instance = await Instance.create(await createJob(compiled, "ranges"));
  const inputs = compiled.inputs.map(({ path }) => ({ key: canonicalPath(path), draws: [] as number[] }));
  for (let run = 0; run < DRAWS; run++) {
    if (instance.attempt(() => instance.core.drawInputs(run))) continue;
    for (const [index, { draws }] of inputs.entries()) {
      const address = compiled.row + 8 * (compiled.columns.firstInput + index);
      draws.push(instance.view.getFloat64(address, true));
    }
  }
  const ranges = inputs.flatMap(({ key, draws }): [string, [number, number]][] => {
    draws.sort((a, b) => a - b);
    const tail = Math.floor(TAIL * draws.length);
    // A rare event lies wholly in a tail.
    const cut = draws[tail] === draws.at(-1 - tail) ? 0 : tail;
    return draws.length > 0 ? [[key, [draws[cut], draws[draws.length - 1 - cut]]]] : [];
  });
  return new Map(ranges);
}
