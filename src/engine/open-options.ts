import { Card, Option } from "../generated/layout.ts";
import type { Instance } from "./instance.ts";

/** The indices of the waiting card's options that may be chosen. */
export function openOptions(instance: Instance): number[] {
  const options = instance.items(Option, instance.field(Card, instance.runField("waiting"), "options"));
  return [...options.keys()].filter((index) => {
    const when = instance.field(Option, options[index], "when");
    return when === 0 || instance.peek(when);
  });
}
