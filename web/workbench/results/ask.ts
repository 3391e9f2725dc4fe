// Runs a command for the page.

import { host } from "../../../src/page/batch.ts";
import { capitalised } from "../../../src/page/helpers.ts";
import {
  type Command,
  type Naming,
  type Outcome,
  readRequest,
  runRequest,
  type Surface,
} from "../../../src/page/requests.ts";
import type { Loaded } from "../../../src/page/scenario.ts";
import { sourcesOf } from "../draft/draft.ts";
import { draft } from "../state/view.ts";

const naming: Naming = (option, flag) => (option === "only" ? "Only under" : capitalised(flag.replaceAll("-", " ")));

/** `options` holds values, or their texts as they were typed. */
export async function ask<Request, Found extends Outcome, Hooks>(
  command: Command<Request, Found, Hooks>,
  scenarios: readonly Loaded[],
  options: object,
  watch: Pick<Surface, "signal" | "onProgress"> & NoInfer<Hooks>,
): Promise<Found> {
  const surface = { ...watch, host, naming, sources: sourcesOf(draft.peek()) };
  return runRequest(command, scenarios, readRequest(command, options, naming), surface);
}
