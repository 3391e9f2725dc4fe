// Lays the journey's tables out as the core's records.

import type { Address, Shape, Values } from "../../compiler/ir/image.ts";
import type { Role } from "../../compiler/ir/symbols.ts";
import * as core from "../../generated/layout.ts";
import type { Compilation } from "../../rules/compilation.ts";
import { bindList, bindRecord, idsOf } from "../../rules/records.ts";
import { unknown } from "../../scenario/suggest.ts";
import { DAY_KINDS, DIETS, PACES, WEAR_MODES } from "./enums.ts";
import type { Journey } from "./schema.ts";

export function bindTables(compilation: Compilation<Journey>, root: Address): Values<typeof core.Journey> {
  const { document, memory } = compilation;
  const bind = (shape: Shape, table: keyof Journey): Address => bindRecord(compilation, shape, [table]);
  const partyRole = (key: string): Role | undefined =>
    key.startsWith("max_")
      ? undefined
      : { type: "fixed", refusal: `it is what the party starts with; write ${key} instead` };

  const place = core.JourneyPlace;
  const bindAt = (offset: number, shape: Shape, table: keyof Journey): Address =>
    bindRecord(compilation, shape, [table], { at: root.plus(offset) });

  bindAt(place.Route, core.Route, "route");
  bindRecord(compilation, core.Party, ["party"], { at: root.plus(place.Party), roleOf: partyRole });
  bindAt(place.Travel, core.Travel, "travel");
  bindAt(place.Orders, core.Orders, "orders");
  bindAt(place.Strategy, core.Strategy, "strategy");
  bindAt(place.Wearing, core.Wear, "wear");
  bindAt(place.Breakdown, core.Breakdown, "breakdown");
  bindAt(place.Upkeep, core.Upkeep, "upkeep");
  return {
    paces: bindList(compilation, core.Pace, ["pace"], [...PACES.keys()]),
    diets: bindList(compilation, core.Diet, ["diet"], [...DIETS.keys()]),
    ...bindWeather(compilation),
    parts: bindList(compilation, core.Part, ["parts"], idsOf(document.parts)),
    brokenPart: -1,
    repair: bind(core.Repair, "repair"),
    mechanic: document.mechanic && bind(core.Mechanic, "mechanic"),
    crossing: bind(core.Crossing, "crossing").assign(core.Crossing, {
      detourKind: DAY_KINDS.get(document.crossing.detour_day),
    }),
    checkpoints: bindCheckpoints(compilation),
    bribe: document.bribe && bind(core.Bribe, "bribe"),
    endgame:
      document.endgame &&
      bind(core.Endgame, "endgame").assign(core.Endgame, { wearMode: WEAR_MODES.get(document.endgame.wear_mode) }),
    camp: document.camp && bind(core.Camp, "camp"),
    boss: bind(core.Boss, "boss"),

    weatherStream: memory.stream("weather"),
    travelStream: memory.stream("travel"),
    breakdownStream: memory.stream("breakdown"),
    repairStream: memory.stream("repair"),
    encounterStream: memory.stream("encounter"),
    bossStream: memory.stream("boss"),
  };
}

function bindCheckpoints(compilation: Compilation<Journey>): Address {
  const { document, memory } = compilation;
  const ids = idsOf(document.crossings);
  const list = bindList(compilation, core.Checkpoint, ["crossings"], ids);
  for (const [index, id] of ids.entries()) {
    const values = { takesPermit: document.crossings[id].permit, stream: memory.stream(`crossing:${id}`) };
    list.item(index, core.Checkpoint.size).assign(core.Checkpoint, values);
  }
  return list;
}

function bindWeather(compilation: Compilation<Journey>): Values<typeof core.Journey> {
  const { document, memory } = compilation;
  const ids = idsOf(document.weather);
  const { weather: first = ids[0] } = document.route;
  if (first !== undefined && !ids.includes(first)) {
    compilation.report({ path: ["route", "weather"], message: unknown("weather", first, ids) });
  } else if (document.route.weather === undefined && ids.length > 1) {
    compilation.report({
      path: ["route", "weather"],
      message: `is missing; the first day needs one of ${ids.join(", ")}`,
    });
  }
  if (ids.length === 0) {
    const neutral = { speed: 1, wear: 1, supplies: 1, sanity: 1, next: memory.tables.emptyList(0) };
    return { weathers: memory.tables.list(core.Weather, [neutral]) };
  }

  const weathers = bindList(compilation, core.Weather, ["weather"], ids);
  for (const [index, id] of ids.entries()) {
    const chances = new Map(Object.entries(document.weather[id].next));
    const next = memory.state.emptyList(ids.length);
    weathers.item(index, core.Weather.size).assign(core.Weather, { next });
    for (const [place, other] of ids.entries()) {
      compilation.slot(["weather", id, "next", other], chances.get(other) ?? 0, { address: next.item(place) });
    }
    for (const other of [...chances.keys()].filter((name) => !ids.includes(name))) {
      compilation.report({
        path: ["weather", id, "next", other],
        atKey: true,
        message: unknown("weather", other, ids),
      });
    }
  }
  return { weathers, weatherIndex: ids.indexOf(first) };
}
