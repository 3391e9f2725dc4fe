// Whether luck can move a column at all, which decides what a value that has not varied means.
import type { Compiled } from "../rules/compile.ts";

/** Too coarse: the cases marked `fails` in test/results/randomness.test.ts need it to follow each draw. */
export function isRandom({ labels }: Compiled, _column: number): boolean {
  return labels.length > 0;
}
