import { FIRST_OF_MODEL } from "../run/trace";

export enum NationNote {
  /** `subject` is a DangerId; `detail` is 1 if an emergency session opens. */
  Warning = FIRST_OF_MODEL,
  /** `subject` is the title or -1; x and y are the score and the grade. */
  Verdict,
}

/** Why a phase changed a value. */
export enum NationCause {
  World = FIRST_OF_MODEL,
  Funding,
  Deficit,
  Trend,
}
