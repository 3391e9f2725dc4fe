// What `ask` can name.
import type { Path } from "../../scenario/data.ts";
import type { FormulaSource, Statements } from "../../scenario/fields.ts";
import type { Address } from "./image.ts";
import type { Node } from "./nodes.ts";
import type { Kind } from "./symbols.ts";

export interface OptionSymbol {
  id: string;
  path: Path;
  when?: FormulaSource;
  /** A formula's text, or the read of a slot. */
  score: string | Node;
  effects?: Statements;
  /** It stands for one option for each entity that this name covers. */
  each?: { name: string; kind: Kind };
  /** Its tally, which also numbers it. With `each`, entity i has this plus i. */
  first: number;
}

export interface ChoiceSymbol {
  id: string;
  /** The kind whose entities choose. */
  kind: Kind;
  tally: number;
  /** In id order, which is that of their tallies. */
  options: OptionSymbol[];
  /** The core's lists of that kind's players, of the options on offer, and of all tallies. */
  players: Address;
  offers: Address;
  tallies: Address;
  /** False if nobody ever chooses at random. */
  mayDraw: boolean;
  /** True if all who make it take the best score, among all its options. */
  isScripted: boolean;
  /** True if a study counts what each player takes. */
  isMeasured: boolean;
  isAsked: boolean;
}
