// The library's functions, given a platform to run on.
import type { Host } from "./engine/batch.ts";
import { createReplays, type Replays } from "./lab/replays.ts";
import { createRuns, type Runs } from "./lab/runs.ts";
import { createLoading, type Loading } from "./lab/scenarios.ts";
import type { Sources } from "./scenario/extends.ts";

export interface Lab extends Loading, Runs, Replays {}

export function createLab(host: Host, sources: Sources): Lab {
  return { ...createLoading(sources), ...createRuns(host), ...createReplays(host) };
}
