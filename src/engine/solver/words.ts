// The solver reads a copy of the state block as 32-bit words.
import { Run, STATE_ADDRESS } from "../../generated/layout.ts";

/** Each field's place among a record's words. */
export function wordsOf<F extends Record<string, { offset: number }>>({
  fields,
}: {
  fields: F;
}): Record<keyof F, number> {
  return Object.fromEntries(Object.entries(fields).map(([name, { offset }]) => [name, offset >> 2])) as never;
}

export const RUN = wordsOf(Run);

export const wordAt = (address: number): number => (address - STATE_ADDRESS) >> 2;
