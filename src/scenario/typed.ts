// Numbers as people type them, into a flag or a field of the workbench.

/** NaN unless it is a number, such as -1_000.5 or 2e3. */
export function numberIn(text: string): number {
  return /^[-+]?[\d.][\d_.]*(e[-+]?\d+)?$/i.test(text.trim()) ? Number(text.replaceAll("_", "")) : NaN;
}

/** 1_000 is the seed 1000, as it is in a file. */
export function seedIn(text: string): string {
  return /^[1-9]\d{0,2}(_\d{3})+$/.test(text) ? text.replaceAll("_", "") : text;
}
