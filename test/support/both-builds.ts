// A world's general and specialised builds, side by side.
import { atOnce } from "../../src/common/slices.ts";
import { Instance } from "../../src/engine/instance.ts";
import { createJob } from "../../src/engine/job.ts";
import { specialisedJob } from "../../src/engine/runner.ts";
import { numberIn } from "../../src/engine/variants.ts";
import { intervalFor, specialising } from "../../src/rules/specialised/index.ts";
import { loaded } from "./lab.ts";

/** With `isLoose`, each number is taken to be one that a study varies. */
export async function bothBuilds(source, { mayGuess = true, isLoose = false } = {}) {
  const { compiled } = await loaded(source);
  const numberAt = (address) => {
    const number = numberIn(compiled.placement, address);
    return intervalFor(isLoose ? [number, number + 1] : [number]);
  };
  const built = atOnce(specialising(compiled.world, { numberAt, mayGuess }, compiled.placement.end));
  const job = await createJob(compiled, "1");
  const module = { ...built, formulas: await WebAssembly.compile(built.formulas) };
  return Promise.all([Instance.create(job), Instance.create(specialisedJob(job, module))]);
}

export const outcomeOf = ({ columns, tallies, leaves }) => ({ columns, tallies, leaves });
