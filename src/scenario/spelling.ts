// Finds a character of a string in the file that spells it. Escapes, indentation and folded lines all move it, but
// in every syntax the characters that are not blank keep their order.

/** A YAML anchor or tag, then the opening quotes or the first line of a block. */
const OPENING = /^(?:[&!]\S*\s+)*("""|'''|"|'|[|>].*)?/;
const ESCAPED = /\\(?:x[\da-f]{2}|u[\da-f]{4}|.)|./gisy;
const BLANK_ESCAPE = /^\\[\snrtfvNLP_]$/;

function decoded(unit: string): string {
  if (unit.length > 2) return String.fromCharCode(Number.parseInt(unit.slice(2), 16));
  return BLANK_ESCAPE.test(unit) ? " " : unit;
}

/** Where `value[offset]` stands in `spelt`, which is the string as a file writes it, quotes and all. */
export function offsetInSpelling(spelt: string, value: string, offset: number): number {
  const [opening, quote = ""] = OPENING.exec(spelt) ?? [""];
  const verbatim = spelt.indexOf(value, opening.length);
  if (verbatim >= 0) return verbatim + offset;
  // A YAML alias has no text of its own.
  if (spelt.startsWith("*")) return 0;

  const units = quote.startsWith('"') ? ESCAPED : quote === "'" ? /''|./gsy : /./gsy;
  const isBlank = !/\S/.test(value.charAt(offset));
  let before = value.slice(0, offset).replace(/\s+/g, "").length;
  for (const { 0: unit, index } of spelt.slice(opening.length).matchAll(units)) {
    if (before === 0 && isBlank) return opening.length + index;
    if (/\S/.test(decoded(unit)) && before-- === 0) return opening.length + index;
  }
  return spelt.length;
}
