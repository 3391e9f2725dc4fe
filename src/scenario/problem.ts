import type { Path } from "./data.ts";

/** Something wrong with the input, and where. */
export interface Problem {
  /** A file, a preset or a command-line flag. */
  file?: string;
  line?: number;
  column?: number;
  /** @internal The field of a request that is at fault, until a surface has named it in `key`. */
  field?: string;
  key?: string;
  message: string;
}

/** A problem known by its path in the merged scenario, not yet traced back to a file. */
export interface Finding {
  path: Path;
  message: string;
  /** The key itself is at fault, rather than its value. */
  atKey?: boolean;
  /** The place within a formula. */
  offset?: number;
  /** Other keys in a contradiction. Whichever was set last is reported. */
  related?: Path[];
  /** It is dropped if a later layer set one of the related keys. */
  yields?: boolean;
  /** Legal, but probably not what was meant. */
  warning?: boolean;
}

/** A list of findings that reaches this is cut short: each takes time to explain and to place, and nobody reads more. */
export const MAX_FINDINGS = 200;

/** Whether one that yields is an error depends on the layers, which the compiler does not see. */
export function stopsCompiling({ warning, yields }: Finding): boolean {
  return !warning && !yields;
}

/** Bad input. `message` lists every problem, one to a line. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly problems: readonly Problem[];

  constructor(problems: Problem | readonly Problem[]) {
    const list = "message" in problems ? [problems] : problems;
    const distinct = new Map(list.map((problem) => [describeProblem(problem), problem]));
    super([...distinct.keys()].join("\n"));
    this.problems = [...distinct.values()];
  }
}

/** Any other kind of error is thrown on. */
export function problemsOf(error: unknown): readonly Problem[] {
  if (error instanceof InputError) return error.problems;
  throw error;
}

/** As `Promise.all`, but bad input is reported for all of them together. */
export async function allOrProblems<T>(work: readonly Promise<T>[]): Promise<T[]> {
  const outcomes = await Promise.allSettled(work);
  const problems = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? problemsOf(outcome.reason) : []));
  if (problems.length > 0) throw new InputError(problems);
  return Promise.all(work);
}

export function describeProblem({ file, line, column, field, key, message }: Problem): string {
  const place = [file, line, column].filter((part) => part !== undefined).join(":");
  return printable([place, field, key, message].filter(Boolean).join(": "));
}

/** What a terminal would obey or hide, and what XML forbids. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u200b\u2028-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff]/gu;

/** Spells those as JSON and TOML would, and leaves line breaks alone. */
export function escaped(text: string): string {
  return text.replace(UNPRINTABLE, (mark) =>
    mark === "\n" ? mark : `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Makes a user's text safe for one line of a terminal: no escape sequences, breaks or reordering marks. */
export function printable(text: string): string {
  return escaped(text.replace(/\s+/g, (space) => (/[\n\t]/.test(space) ? " " : space)));
}

/** A user's text in quotes, cut to a length that suits a message. */
export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 57)}...` : text}"`;
}
