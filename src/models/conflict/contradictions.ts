// Rules between the conflict's numbers, and warnings about keys that can have no effect.
import { MAX_DISCRETE_STRENGTH } from "../../generated/layout.ts";
import { kindContradictions } from "../../rules/contradictions.ts";
import { dotted, type Path, valueAt } from "../../scenario/data.ts";
import { grouped } from "../../scenario/limits.ts";
import type { Finding } from "../../scenario/problem.ts";
import { ineffectiveKeys } from "./ineffective.ts";
import { forceTable, type Member, rosterOf } from "./roster.ts";
import type { Conflict, KindId } from "./schema.ts";

export function contradictions(document: Conflict): Finding[] {
  const roster = rosterOf(document);
  const forces = roster.force.filter((force) => !force.origin);
  return [
    ...Object.keys(document.kinds).flatMap((kind) =>
      kindContradictions(
        document,
        kind,
        roster[kind as KindId].map(({ path }) => path),
      ),
    ),
    ...forces.flatMap((force) => [...emptyWaves(document, force), ...tooManyUnits(document, force)]),
    ...[
      ...stalemate(document, forces),
      ...noSources(document),
      ...ineffectiveKeys(document, roster),
      ...forces.flatMap((force) => destroyedAtStart(document, force)),
    ].map((finding) => ({ ...finding, warning: true })),
  ];
}

function emptyWaves(document: Conflict, force: Member): Finding[] {
  return forceTable(document, force).reinforcements.flatMap(({ from, to }, index) => {
    const path = [...force.path, "reinforcements", index];
    const message = `to (${to}) must be above from (${from}), because arrivals stop as tick ${to} begins`;
    return from < to ? [] : [{ path: [...path, "to"], related: [[...path, "from"]], message }];
  });
}

function tooManyUnits(document: Conflict, force: Member): Finding[] {
  if (document.combat.losses !== "discrete") return [];
  const waves = forceTable(document, force).reinforcements.map((_, index) => ["reinforcements", index, "per_tick"]);
  return [["strength"], ...waves]
    .map((key): Path => [...force.path, ...key])
    .filter((path) => (valueAt(document, path) as number) > MAX_DISCRETE_STRENGTH)
    .map((path) => ({
      path,
      related: [["combat", "losses"]],
      message: `with discrete losses ${dotted(path)} may be at most ${grouped(MAX_DISCRETE_STRENGTH)}; count in larger units`,
    }));
}

function destroyedAtStart(document: Conflict, force: Member): Finding[] {
  const { strength, reinforcements } = forceTable(document, force);
  const { destroyed_below: threshold } = document.combat;
  if (strength === 0 || strength > threshold || reinforcements.some(({ from }) => from === 0)) return [];
  const message = `${force.id} is destroyed at once, since ${strength} is not above combat.destroyed_below (${threshold})`;
  return [{ path: [...force.path, "strength"], related: [["combat", "destroyed_below"]], message }];
}

/** Forces move only by a doctrine, which is easy to forget. */
function stalemate(document: Conflict, forces: readonly Member[]): Finding[] {
  const factions = Object.values(document.factions);
  const hasMap = Object.values(document.regions).some(({ borders }) => borders.length > 0);
  if (!hasMap || forces.length === 0 || factions.some(({ doctrine }) => doctrine)) return [];
  const firstIn = new Map(forces.map((force) => [forceTable(document, force).region, force.parent]));
  const doMeet = forces.some((force) => firstIn.get(forceTable(document, force).region) !== force.parent);
  if (doMeet || firstIn.size < 2) return [];
  const path = forces[0].path.slice(0, 2);
  return [
    {
      path,
      atKey: true,
      message: `no force will march, since no faction has a doctrine; add [${dotted(path)}.doctrine]`,
    },
  ];
}

function noSources(document: Conflict): Finding[] {
  const sources = [...Object.values(document.regions), ...Object.values(document.sites)].filter(
    ({ supply }) => supply > 0,
  );
  if (!document.supply || sources.length > 0 || Object.keys(document.regions).length === 0) return [];
  return [{ path: ["supply"], atKey: true, message: "no region or site gives supply, so every force is cut off" }];
}
