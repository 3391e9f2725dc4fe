// How an analysis is shown on the command line.
import type { Result } from "../batch/result.ts";
import type { Paint } from "./layout.ts";

/** What a replay needs beyond the flags that were given. */
export interface ExtraFlags {
  with?: readonly string[];
  variant?: string;
  set?: readonly string[];
  seed?: string;
}

export interface Terminal {
  paint: Paint;
  /** The scenarios, as they were named. */
  names: readonly string[];
  /** The command that replays a run of this scenario, less the run's number. */
  replayCommand(name: string, extra?: ExtraFlags): string;
}

export interface Output<Request, Found> {
  text(found: Found, request: Request, terminal: Terminal): string;
  csv(found: Found): string;
  /** Any of these makes the exit code 1. */
  errors(found: Found): Result["errors"];
}
