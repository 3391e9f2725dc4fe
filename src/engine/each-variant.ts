// A scenario's variants, as scenarios of their own.
import { allOrProblems, describeProblem, InputError, type Problem, problemsOf } from "../scenario/problem.ts";
import { BASE, variantIds } from "../scenario/variants.ts";
import { type Loaded, reload } from "./load.ts";

/** Tells a variant from its scenario where both are listed. */
export function labelOf({ source, variant = BASE }: Loaded): string {
  return variant === BASE ? source : `${source} (${variant})`;
}

/** A variant can break what stands elsewhere, so such a problem says which one it was. */
export async function loadVariant(loaded: Loaded, variant: string): Promise<Loaded> {
  return reload({ ...loaded, variant }, []).catch((error) => {
    const isElsewhere = ({ key = "" }: Problem): boolean => !/^variants?\b/.test(key);
    const blamed = (problem: Problem): Problem => ({
      ...problem,
      message: `in variant ${variant}, ${problem.message}`,
    });
    throw new InputError(problemsOf(error).map((problem) => (isElsewhere(problem) ? blamed(problem) : problem)));
  });
}

/** Each scenario and then its variants, unless one was chosen for it. `warnings` are those that the variants add. */
export async function withEachVariant(given: readonly Loaded[]): Promise<{ scenarios: Loaded[]; warnings: Problem[] }> {
  const scenarios = await allOrProblems(
    given.flatMap((loaded) => [
      Promise.resolve(loaded),
      ...(loaded.variant === undefined ? variantIds(loaded.layers) : []).map((id) => loadVariant(loaded, id)),
    ]),
  );
  const known = new Set(given.flatMap(({ warnings }) => warnings.map(describeProblem)));
  const isNew = (text: string): boolean => !known.has(text) && !!known.add(text);
  const warnings = scenarios.flatMap((one) => one.warnings).filter((problem) => isNew(describeProblem(problem)));
  return { scenarios, warnings };
}
