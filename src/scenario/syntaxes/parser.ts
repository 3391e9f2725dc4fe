// What the parser of each syntax provides.
import type { Path } from "../data.ts";
import { quoted } from "../problem.ts";

/** Where a key and its value stand in a file, as offsets. An item of a list has no key of its own. */
export interface Span {
  key: number;
  value: number;
  end: number;
}

/** Text that cannot be parsed. */
export class SyntaxFault extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

export function givenTwice(key: string, offset: number): SyntaxFault {
  return new SyntaxFault(`the key ${quoted(key)} is given twice`, offset);
}

export type Found = (path: Path, span: Span) => void;

export interface Syntax {
  /** Where `visit` would have to parse the text again, this reports to `found` what that would, depth first. */
  parse(text: string, found?: Found): unknown;
  /** Reports every key and list item of a text that parses. */
  visit(text: string, found: Found): void;
}
