// Fails when the core gains state that a save would lose: keep it in the manifest, or name it here as a cache.
import { expect, test } from "vitest";
import { copyBlock } from "../../src/engine/block.ts";
import * as layout from "../../src/generated/layout.ts";
import { Game } from "../../src/play/game.ts";
import { entriesOf } from "../../src/play/saves/entries.ts";
import { loaded } from "../support/lab.ts";
import { advance, TOWN } from "./support.ts";

const core = { ...layout };
const BYTES = { f64: 8, u64: 8, i32: 4, bool: 1 };

/** The fields that restoring makes again, from what is saved or before they are next read. */
const CACHES = {
  Run: Object.keys(core.Run.fields).join(" "),
  Chain: "first last",
  Parameter: "base modifiers count added multiplied zeros undoneSinceFold touched",
  Account: "goal written spreads",
  Occurrence: "modifiers",
  Group: "leaderTime leader entity clock",
  Deck: "reviewAt",
  Setting: "value",
  Stock: "level",
  Journey: `dayMpd weather pace firstCalmWord exposure dailyMiles dailyWear dailyRisk riskFactor
    dailySupplies dailySanity nextCrossingMile`,
  Conflict: `casualties harm captures survey firstOccupied firstBattle needsMuster needsSupplyLines sitesAreWhole hasAlliances
    hasFireSupport hasRecruits anyHoldsPrimary tensionVaries typesMatter forcesWear sitesAtRisk hasRangedFire routSteepness costKey objective isReasonNew
    moraleShock nextWave digsIn canRout firstSource`,
  Region: `cost hostileCost cover openness scouts distance step present firstForce nextOccupied nextBattle
    nextSource hasSites hasBystanders held watching firstFriend firstEnemy hasFriends isCalling hasNoSpare
    isWeighed isShelled odds oddsUnaided ticksToAttack attackers output demand`,
  Zone: Object.keys(core.Zone.fields).join(" "),
  Territory: "own friendLand enemyLand held occupied",
  Force: `aimedPower areaPower pace stealth quality room toll left arriving arrived aimedFire areaFire nextInRegion nextInPlay
    nextInGroup marchedAt foughtAt isPresent isCrossing isStopped isRouted fitness nextFriend post bound pledge isFree willHide
    lateness pledgedOdds protection reach network aimedReckoned areaReckoned`,
  Faction: `sitesHeld sitesIntact backing regionIncome technologyUpkeep jammed hacked clearRecon clearSignals spread supportingFire enemies routesKey
    firstInPlay firstSighting delay survey word side holdsPrimary linesKey leastOdds wariness sparesAtRange`,
  Traits: Object.keys(core.Traits.fields).join(" "),
  Outlook: "network worth hostileWorth cover",
  Sighting: "foundAt force next counted nextInRegion ticksAway nextKnown nextInGroup",
  Category: "factor",
};

/** Each record in the state that has caches, as its shape's name and its address. */
function records(instance, { document, compiled }) {
  const follow = (shape, field) => (record) => instance.field(core[shape], record, field);
  const list = (shape) => (address) => instance.items(core[shape], address);
  const program = (field) => instance.programField(field);
  const decks = list("Deck")(program("decks"));
  const incidents = list("Scope")(program("scopes")).map(follow("Scope", "incidents")).flatMap(list("Incident"));
  const all = {
    Run: [core.STATE_ADDRESS],
    Deck: decks,
    Chain: [
      ...["shares", "timedModifiers", "requests", "delayedStarts"].map(program),
      ...decks.map(follow("Deck", "dealt")),
    ],
    Group: incidents.map(follow("Incident", "group")),
    Occurrence: incidents.map(follow("Incident", "occurrences")).flatMap(list("Occurrence")),
    Setting: list("Decision")(program("decisions")).map(follow("Decision", "settings")).flatMap(list("Setting")),
    Parameter: [...compiled.manifest.parameters.values()].flatMap(({ value }) => list("Parameter")(value)),
    Account: [...compiled.manifest.spreadables.values()]
      .map(({ value }) => follow("Spreadable", "accounts")(value))
      .flatMap(list("Account")),
    Stock: [...compiled.symbols.world.cells.values()].flatMap(({ role, address }) =>
      role.type === "stock" ? address.value : [],
    ),
  };
  const root = core.MODEL_ADDRESS;
  if (document.model === "journey") all.Journey = [root];
  if (document.model === "nation") all.Category = list("Category")(follow("Nation", "categories")(root));
  if (document.model === "conflict") {
    all.Conflict = [root];
    for (const shape of ["Region", "Force", "Faction"])
      all[shape] = list(shape)(follow("Conflict", `${shape.toLowerCase()}s`)(root));
    all.Zone = list("Zone")(follow("Conflict", "zones")(root));
    all.Territory = all.Faction.map(follow("Faction", "territories")).flatMap(list("Territory"));
    all.Traits = all.Faction.map(follow("Faction", "traits"));
    all.Outlook = all.Faction.map(follow("Faction", "outlooks")).flatMap(list("Outlook"));
    all.Sighting = all.Faction.map(follow("Faction", "sightings")).flatMap(list("Sighting"));
  }
  const numbers = [program("row"), ...decks.map(follow("Deck", "unblocked"))];
  if (all.Conflict)
    numbers.push(...list("ForceType")(follow("Conflict", "types")(root)).map(follow("ForceType", "excess")));
  return { all, numbers: numbers.flatMap((address) => instance.items({ size: 8 }, address)) };
}

function explainedBytes(instance, scenario) {
  const { values, records: kept } = entriesOf(scenario.compiled);
  const { all, numbers } = records(instance, scenario);
  const caches = Object.entries(all).flatMap(([shape, addresses]) =>
    CACHES[shape]
      .split(/\s+/)
      .map((name) => core[shape].fields[name])
      .flatMap(({ offset, type }) => addresses.map((address) => ({ address: address + offset, type }))),
  );
  const fields = [...values.values(), ...[...kept.values()].flatMap((record) => [...record.values()]), ...caches];
  return new Set(
    [...fields, ...numbers.map((address) => ({ address, type: "f64" }))].flatMap(({ address, type }) =>
      Array.from({ length: BYTES[type] }, (_, byte) => address + byte),
    ),
  );
}

test.each([TOWN, "journey/deep-aggressive", "conflict/frontier", "conflict/insurgency", "nation/starter"])(
  "every byte that a run changes is saved, or is a known cache (%#)",
  async (source) => {
    const scenario = await loaded(source, { set: source === "nation/starter" ? { "term.days": 400 } : {} });
    const game = await Game.start(scenario, "1", 0);
    const { session, instance } = Game.internals(game);
    const [explained, fresh] = [explainedBytes(instance, scenario), session.fresh];
    const watched = [...Array(instance.programField("stateBytes")).keys()].filter(
      (byte) => !explained.has(core.STATE_ADDRESS + byte),
    );
    const changed = new Set();
    // An ending's own figures are worked out again on restoring.
    for (; game.ending === null; advance(game)) {
      const block = copyBlock(instance);
      for (const byte of watched) if (block[byte] !== fresh[byte]) changed.add(byte);
    }
    expect(game.ticks).toBeGreaterThan(10);
    expect([...changed]).toEqual([]);
  },
);
