// Changes to a random war whose effect is known.

/** The same war with every table, and every list of ids, in reverse. Statements and waves keep their order. */
export function reversed(value, key = "") {
  if (Array.isArray(value)) return ["borders", "allies", "technology"].includes(key) ? value.toReversed() : value;
  if (typeof value !== "object") return value;
  const entries = Object.entries(value).map(([inner, table]) => [inner, reversed(table, inner)]);
  return Object.fromEntries(entries.reverse());
}

/** Gives regions, factions and forces names that sort the other way. Doing so twice restores them. */
export function renamed(value) {
  const text = JSON.stringify(value).replace(/(land_n|side_n|unit)_(\d)/g, (_, noun, digit) => `${noun}_${9 - digit}`);
  return JSON.parse(text);
}

export function withoutDice({ incidents, intelligence, ...rest }) {
  const war = structuredClone(rest);
  Object.assign(war.combat, { losses: "continuous", noise: 0 });
  if (war.movement?.interception) war.movement.interception = 1;
  for (const { doctrine, institutions } of Object.values(war.factions)) {
    doctrine.noise = 0;
    institutions.guild.defection = 1;
  }
  return war;
}

/** Adds two caves that border every region, which nobody can see into or will enter, and a faction to haunt them. */
export function haunted(original, forces) {
  const war = structuredClone(original);
  const lands = Object.keys(war.regions);
  const caves = ["cave", "cavern"];
  for (const id of lands) war.regions[id].borders.push(...caves);
  for (const id of caves) war.regions[id] = { borders: lands, visibility: 0, control: "wraiths" };
  for (const faction of Object.values(war.factions)) {
    faction.doctrine.red_lines.push(...caves);
    faction.signals = 0;
  }
  for (const { effects } of Object.values(war.technology)) delete effects?.signals;
  delete war.incidents?.airlift;
  delete war.incidents?.truce;
  const roam = ["each force", "region = 1 - region if region <= 1", "end"];
  return {
    ...war,
    factions: { ...war.factions, wraiths: { forces } },
    intelligence: war.intelligence ?? {},
    movement: { ...war.movement, interception: 0 },
    incidents: { ...war.incidents, roam: { chance: 0.3, on_start: roam } },
  };
}
