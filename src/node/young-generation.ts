// V8's young generation starts at 1 MB and doubles, and each step copies all that a command has loaded so far.
// Node reads its size only from a flag of its own, so this has V8 take all the steps at once, while there is little to copy.

/** Later versions have other flags, and print an error for one that they lack. */
const V8_WITH_FLAG = /^1[12]\./;
const BALLAST = { arrays: 32, length: 8192 };

export function growYoungGeneration(): void {
  if (!V8_WITH_FLAG.test(process.versions.v8)) return;
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--semi-space-growth-factor=16");
  // It grows once more has survived than it holds.
  Array.from({ length: BALLAST.arrays }, () => new Array(BALLAST.length));
  // Cached bytecode, Node's own included, is refused under any flags but those that it was made with.
  setFlagsFromString("--semi-space-growth-factor=2");
}
