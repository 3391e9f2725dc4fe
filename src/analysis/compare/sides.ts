// The two scenarios that a comparison plays.
import { type Loaded, reload } from "../../engine/load.ts";
import { refuseUnusedEntries } from "../../engine/unused.ts";
import type { Context } from "../../request/command.ts";
import type { Change } from "../../request/fields.ts";
import { expand, readSource } from "../../scenario/extends.ts";
import { settingLayer } from "../../scenario/layer.ts";
import { allOrProblems } from "../../scenario/problem.ts";
import type { Compared, CompareRequest } from "./command.ts";

/** `variant=ID` is no key of a scenario, but chooses one for B. */
export function variantIn(change: readonly Change[]): string | undefined {
  return change.flatMap((one) => ("path" in one && one.path === "variant" ? `${one.value}` : [])).at(-1);
}

/** A change's overlay goes on top of B's files and under its settings, as any overlay would. */
export async function sidesOf(
  a: Loaded,
  given: Loaded,
  { change = [], metrics: formulas }: CompareRequest,
  { sources, name }: Context,
): Promise<Omit<Compared, "result">> {
  const overlays = await allOrProblems(
    change.flatMap((one) => ("overlay" in one ? readSource(one.overlay, sources) : [])),
  );
  const stacks = await allOrProblems(
    change.flatMap((one) =>
      "path" in one && one.path !== "variant"
        ? expand(settingLayer(one.path, one.value, `${name("change")} ${one.text}`), sources)
        : [],
    ),
  );
  const settings = stacks.flat();
  const filesEnd = given.layers.findLastIndex(({ text, cells }) => text !== undefined && !cells) + 1;
  const layers = given.layers.toSpliced(filesEnd, 0, ...overlays.flat());
  const variant = variantIn(change) ?? given.variant;
  const b = change.length > 0 ? await reload({ ...given, layers, variant }, settings) : given;

  await refuseUnusedEntries([b], { settings, formulas });
  await refuseUnusedEntries([a, b], { formulas });
  const warnings = b.warnings.filter(({ message }) => given.warnings.every((old) => old.message !== message));
  return { sides: [a, b], warnings };
}
