// The scenario's own vars, params and rules on each kind of entity, and the names that a replay uses.
import { BLUE, force } from "../support.ts";
import { after, effects, seen } from "./measures.ts";
import { HOME } from "./politics.ts";

const GUARD = "factions.blue.institutions.guard";
const ENTITIES = {
  faction: "factions.blue",
  region: "regions.capital",
  force: BLUE,
  institution: GUARD,
  site: "sites.dam",
};

const own = Object.entries(ENTITIES).map(([kind, path]) =>
  effects([HOME, `kinds.${kind} = { vars.x = 1, params.step = 2, tick = ["x += step"] }`], after(2, `${path}.x`), 5, {
    [`kinds.${kind}.vars.x = 10`]: 14,
    [`kinds.${kind}.params.step = 3`]: 7,
    [`kinds.${kind}.tick = ["x *= 3"]`]: 9,
    [`${path}.vars.x = 20`]: 24,
    [`${path}.params.step = 4`]: 9,
  }),
);

const formulas = Object.entries(ENTITIES).map(([kind, path]) =>
  effects(
    [HOME, `kinds.${kind} = { vars.y = 1, formulas.gain = "2 * y", tick = ["y += gain"] }`],
    after(2, `${path}.y`),
    9,
    { [`kinds.${kind}.formulas.gain = "y"`]: 4, [`${path}.formulas.gain = "y * y"`]: 6 },
  ),
);

const EVENTFUL = [
  [HOME, force("red", "capital", 1000, 1), `${GUARD}.defects_below = 1`],
  'incidents.leak = { scope = "site", chance = 1, text = "{scope} leaks." }',
];
const isTold = seen("whether the replay says Zenda", 1, ({ events }) =>
  events.some(({ text }) => text.includes("Zenda")),
);
const names = Object.fromEntries(Object.values(ENTITIES).map((path) => [`${path}.name = "Zenda"`, true]));

export const kinds = [...own, ...formulas, effects(EVENTFUL, isTold, false, names)];
