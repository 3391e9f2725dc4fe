// The library's functions, given a platform to run on.

import type { Host } from "./engine/batch.ts";
import { type Commands, createCommands } from "./lab/commands.ts";
import { createGames, type Games } from "./lab/games.ts";
import { createLoading, type Loading } from "./lab/scenarios.ts";
import type { Sources } from "./scenario/extends.ts";

export interface Lab extends Loading, Commands, Games {}

export function createLab(host: Host, sources: Sources): Lab {
  return {
    ...createLoading(sources),
    ...createCommands(host),
    ...createGames(host),
  };
}
