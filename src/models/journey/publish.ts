// The journey's state as formulas, metrics and replay frames see it.

import type { Address } from "../../compiler/ir/image.ts";
import { type Role, Stage } from "../../compiler/ir/symbols.ts";
import * as core from "../../generated/layout.ts";
import type { Compilation } from "../../rules/compilation.ts";
import { type Gauge, type ModelParts, numberGauge } from "../../rules/model.ts";
import { byName, idsOf, nameOf, numbersOf } from "../../rules/records.ts";
import { DAY_KINDS, DIETS, PACES, tagNames } from "./enums.ts";
import type { Journey } from "./schema.ts";

const STOCKS = ["health", "sanity", "supplies", "cash", "spares", "permits"] as const;
const COUNTED: Role = { type: "fixed", refusal: "it comes from the day records alone" };
const SET_BY_MODEL: Role = { type: "fixed", refusal: "the model sets it" };

export function publishState(
  compilation: Compilation<Journey>,
  root: Address,
): Pick<ModelParts, "metrics" | "gauges"> & { ledger: Address } {
  const { document, memory, slots } = compilation;
  const field = (name: keyof typeof core.Journey.fields): Address => root.plus(core.Journey.fields[name].offset);
  const zero = memory.tables.allocate(8);

  const places = byName(core.JourneyPlace);
  const pools = STOCKS.map((name) => {
    const stock = root.plus(places.get(name) as number);
    return compilation.publish(name, stock, { type: "stock", limit: slots.get(`party.max_${name}`)?.cell.address });
  });
  const wear = compilation.publish("wear", field("wear"), { type: "var", min: zero });
  const delay = compilation.publish("delay", field("delay"), { type: "var", min: zero });
  for (const cell of [...pools, wear, delay]) compilation.changing.add(cell);

  compilation.publish("endgame", field("inEndgame"), SET_BY_MODEL);
  compilation.publish("stranded", field("stranded"), SET_BY_MODEL);
  compilation.publish("turned_back", field("turnedBack"), SET_BY_MODEL);
  compilation.publish("exposed", field("exposed"), SET_BY_MODEL);
  compilation.publish("day.miles", field("dayMiles"), COUNTED);

  const [ledger, summary] = [root.plus(core.JourneyPlace.Ledger), memory.state.record(core.Summary)];
  root.assign(core.Journey, { summary });
  const counters = [...numbersOf(core.Ledger, ledger)].map(([name, address]) =>
    compilation.publish(name, address, COUNTED),
  );
  const derived = [...numbersOf(core.Summary, summary)].map(([name, address]) =>
    compilation.publish(name, address, COUNTED, Stage.Ended),
  );

  /** Formulas test `weather.storm`; a frame says "storm". */
  const choice = (table: string, column: string, address: Address, names: ReadonlyMap<string, number>): Gauge => {
    for (const [name, equals] of names) compilation.publish(`${table}.${name}`, address, { type: "flag", equals });
    return { name: column, read: (view) => nameOf(names, view.getInt32(address.value, true)) };
  };
  const weathers = new Map(idsOf(document.weather).map((id, index) => [id, index]));
  const gauges: Gauge[] = [
    choice("day", "kind", field("dayKind"), DAY_KINDS),
    numberGauge("day_miles", field("dayMiles")),
    numberGauge("miles", ledger.plus(core.Ledger.fields.miles.offset)),
    { name: "tags", read: (view) => tagNames(view.getInt32(field("dayTags").value, true)).join(" ") },
    choice("weather", "weather", field("weatherIndex"), weathers),
    choice("pace", "pace", field("paceIndex"), PACES),
    choice("diet", "diet", field("dietIndex"), DIETS),
    ...[...pools, wear].map(({ name, address }) => numberGauge(name, address)),
    numberGauge("endgame", field("inEndgame")),
  ];

  const recorded = [...counters, ...derived, ...pools.slice(0, STOCKS.indexOf("spares")), wear];
  return { ledger, gauges, metrics: new Map(recorded.map(({ name, address }) => [name, address])) };
}
