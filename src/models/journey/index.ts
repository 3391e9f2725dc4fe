import * as core from "../../generated/layout.ts";
import { mustRise } from "../../rules/contradictions.ts";
import type { Model } from "../../rules/model.ts";
import { dotted, type Path, valueAt } from "../../scenario/data.ts";
import type { Finding } from "../../scenario/problem.ts";
import { createNarrator } from "./narrate.ts";
import { publishState } from "./publish.ts";
import { type Journey, journeySchema } from "./schema.ts";
import { bindTables } from "./tables.ts";

/** Each has its own priority, so two failures on one day never make a draw. */
const ENDINGS = {
  boss_win: { when: "boss_won", priority: 7, text: "The boss is beaten." },
  boss_loss: { when: "boss_reached", priority: 6, text: "The boss holds." },
  crossing: { when: "turned_back", priority: 5, text: "The road is closed to the party." },
  vehicle: { when: "stranded", priority: 4, text: "The vehicle will go no further." },
  exposure: { when: "health == 0 and exposed", priority: 3, text: "The weather has worn the party down." },
  sanity: { when: "sanity == 0", priority: 2, text: "The party loses heart and scatters." },
  other: { when: "health == 0", priority: 1, text: "The party's health gives out." },
};

/** Decimal chances that sum to 1 may pass it by a rounding error. */
const ROUNDING = 1e-9;

function mustShareOne(document: Journey, paths: Path[]): Finding[] {
  const sum = paths.reduce((total, path) => total + (valueAt(document, path) as number), 0);
  if (sum <= 1 + ROUNDING) return [];
  return [
    {
      path: paths[0],
      related: paths,
      message: `${paths.map(dotted).join(" + ")} comes to ${+sum.toPrecision(12)}, which is above 1`,
    },
  ];
}

function contradictions(document: Journey): Finding[] {
  const rising = (table: string, ...keys: string[]): Finding[] =>
    mustRise(document, ...keys.map((key) => [table, key]));
  return [
    ...rising("travel", "mpd_min", "mpd_base", "mpd_max"),
    ...["health", "sanity", "supplies"].flatMap((pool) => rising("party", pool, `max_${pool}`)),
    ...rising("strategy", "meagre_below", "hearty_above"),
    ...rising("crossing", "detour_min", "detour_max"),
    ...rising("upkeep", "factor_min", "factor_max"),
    ...rising("camp", "forage_min", "forage_max"),
    ...rising("boss", "min", "max"),
    ...mustShareOne(document, [
      ["crossing", "detour"],
      ["crossing", "terminal"],
    ]),
    ...Object.entries(document.weather).flatMap(([id, { next }]) =>
      mustShareOne(
        document,
        Object.keys(next).map((other) => ["weather", id, "next", other]),
      ),
    ),
    ...Object.keys(document.crossings).flatMap((id) =>
      mustRise(document, ["crossings", id, "mile"], ["route", "miles"]).map((finding) => ({
        ...finding,
        warning: true,
        message: `the crossing ${id} lies beyond the end of the route, so no run meets it`,
      })),
    ),
  ];
}

export const journey: Model<Journey> = {
  core: core.Model.Journey,
  tickName: "day",
  schema: journeySchema,
  base: { run: { max_ticks: 180 }, endings: ENDINGS },
  contradictions,

  declare(compilation) {
    const root = compilation.memory.modelRoot(core.Journey);
    root.assign(core.Journey, bindTables(compilation));
    return { ...publishState(compilation, root), narrator: createNarrator(compilation.document) };
  },
};
