// The library's functions, given a platform to run on.
import type { Host } from "./engine/batch.ts";
import { createGames, type Games } from "./lab/games.ts";
import { createReplays, type Replays } from "./lab/replays.ts";
import { createRuns, type Runs } from "./lab/runs.ts";
import { createLoading, type Loading } from "./lab/scenarios.ts";
import { createStudies, type Studies } from "./lab/studies.ts";
import { createTuning, type Tuning } from "./lab/tuning.ts";
import type { Sources } from "./scenario/extends.ts";

export interface Lab extends Loading, Runs, Replays, Studies, Tuning, Games {}

export function createLab(host: Host, sources: Sources): Lab {
  return {
    ...createLoading(sources),
    ...createRuns(host),
    ...createReplays(host),
    ...createStudies(host),
    ...createTuning(host),
    ...createGames(host),
  };
}
