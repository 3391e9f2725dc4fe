const LONGEST = 60;

/** "The Cinder Wyrm" is saved as the-cinder-wyrm. Empty for a name without letters or digits. */
export function fileStem(name: string): string {
  return (name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-").slice(0, LONGEST);
}
