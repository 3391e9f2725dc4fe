// Rules between the journey's keys, and warnings about keys that can have no effect.
import { mustRise } from "../../rules/contradictions.ts";
import { dotted, type Path, valueAt } from "../../scenario/data.ts";
import type { Finding } from "../../scenario/problem.ts";
import { nearest } from "../../scenario/suggest.ts";
import type { Journey } from "./schema.ts";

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

export function contradictions(document: Journey): Finding[] {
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
    ...[...crossingsOffRoute(document), ...unreachableWeather(document), ...ineffectiveGrace(document)].map(
      (finding) => ({
        ...finding,
        warning: true,
      }),
    ),
  ];
}

function crossingsOffRoute(document: Journey): Finding[] {
  return Object.keys(document.crossings).flatMap((id) =>
    mustRise(document, ["crossings", id, "mile"], ["route", "miles"]).map((finding) => ({
      ...finding,
      message: `the crossing ${id} lies beyond the end of the route, so no run meets it`,
    })),
  );
}

function unreachableWeather({ weather, route }: Journey): Finding[] {
  const ids = Object.keys(weather);
  const reached = new Set([
    route.weather ?? ids[0],
    ...Object.values(weather).flatMap(({ next }) => Object.keys(next)),
  ]);
  return ids
    .filter((id) => !reached.has(id) && route.weather !== undefined)
    .map((id) => {
      const near = nearest(id, reached);
      return {
        path: ["weather", id],
        atKey: true,
        message: `no weather turns into this one${near ? `; did you mean "${near}"?` : ""}`,
      };
    });
}

/** A value left behind by a later change of mode is no mistake. */
function ineffectiveGrace({ endgame }: Journey): Finding[] {
  const idle = (key: string, mode: string): Finding[] =>
    endgame?.wear_mode === mode
      ? []
      : [
          {
            path: ["endgame", key],
            related: [["endgame", "wear_mode"]],
            yields: true,
            message: `this counts only with wear_mode = "${mode}"`,
          },
        ];
  return [
    ...(endgame?.suppression ? idle("suppression", "suppress") : []),
    ...(endgame && endgame.shave !== 1 ? idle("shave", "shave") : []),
  ];
}
