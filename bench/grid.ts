// A conflict of any size, to show how a tick's cost grows.
import type { ScenarioSource } from "../src/scenario/extends.ts";

/** The map is this many regions wide, and the front runs down its length, so every size fights the same war. */
const WIDTH = 4;

/** As many forces as regions, with supply, fog and attrition. */
export function gridWar(size: number): ScenarioSource {
  const cells = Array.from({ length: size }, (_, index) => ({
    id: `r${index}`,
    x: index % WIDTH,
    y: Math.floor(index / WIDTH),
    side: index % WIDTH < WIDTH / 2 ? "west" : "east",
  }));
  const regions = cells.map(({ id, x, y, side }) => {
    const borders = cells.filter((other) => Math.abs(other.x - x) + Math.abs(other.y - y) === 1);
    const supply = x === 0 || x === WIDTH - 1 ? 30 : 0;
    return [id, { control: side, move_cost: 2, supply, borders: borders.map((other) => other.id) }];
  });
  const factions = ["west", "east"].map((faction) => {
    const forces = cells
      .filter(({ side }) => side === faction)
      .map(({ id }) => [id, { region: id, strength: 100, firepower: 0.02 }]);
    return [faction, { doctrine: { caution: 0.3, supply: 0.3, noise: 0.3 }, forces: Object.fromEntries(forces) }];
  });
  const scenario = {
    format: 1,
    model: "conflict",
    run: { max_ticks: 100 },
    combat: { noise: 0.2 },
    supply: { need: 0.1, falloff: 0.02 },
    attrition: { starvation: 0.01 },
    intelligence: { held: 0.5, adjacent: 0.5, memory: 5 },
    regions: Object.fromEntries(regions),
    factions: Object.fromEntries(factions),
  };
  return { name: "grid.json", text: JSON.stringify(scenario) };
}
