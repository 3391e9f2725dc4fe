// The nation's state as formulas, metrics and replay frames see it.

import type { Address } from "../../compiler/ir/image.ts";
import { type Cell, type Role, Stage } from "../../compiler/ir/symbols.ts";
import * as core from "../../generated/layout.ts";
import type { Compilation } from "../../rules/compilation.ts";
import { type ModelParts, numberGauge } from "../../rules/model.ts";
import type { Nation } from "./schema.ts";
import { fieldsOf, type Layout } from "./tables.ts";

const DERIVED: Role = { type: "fixed", refusal: "the model works it out each day" };
const TARGET: Role = { type: "fixed", refusal: "the model works it out each day; modify its bias instead" };
const BIAS: Role = { type: "parameter", range: { low: -1000, high: 1000, whole: false } };
/** Ten times the economy, which keeps every product of a budget or a debt finite. */
const MAX_MONEY = 1000;

export function publishState(compilation: Compilation<Nation>, layout: Layout): Pick<ModelParts, "metrics" | "gauges"> {
  const { accounts } = layout;
  const { tables } = compilation.memory;
  const between = (low: number, high: number): Role => ({
    type: "var",
    min: tables.number(low),
    max: tables.number(high),
  });
  const [points, money] = [between(0, 100), between(0, MAX_MONEY)];
  const publish = (name: string, address: Address, role: Role = DERIVED, from?: Stage): Cell => {
    const cell = compilation.publish(name, address, role, from);
    if (role.type === "var") compilation.changing.add(cell);
    return cell;
  };

  const indicators = [...layout.indicators].map(([id, field]) => {
    publish(`bias.${id}`, field("bias"), BIAS);
    publish(`target.${id}`, field("target"), TARGET);
    return {
      value: publish(id, field("value"), { type: "var", min: field("low"), max: field("high") }),
      mean: publish(`mean_${id}`, field("mean"), DERIVED, Stage.Ended),
    };
  });
  const sectors = [...layout.sectors].flatMap(([id, field]) => {
    publish(`bias.${id}`, field("bias"), BIAS);
    publish(`target.${id}`, field("target"), TARGET);
    publish(`need.${id}`, field("need"), money);
    publish(`signed_need.${id}`, field("signed_need"));
    return [
      publish(`quality.${id}`, field("quality"), points),
      publish(`budget.${id}`, field("budget"), money),
      publish(`funding.${id}`, field("funding")),
    ];
  });
  const taxes = [...layout.taxes].map(([id, field]) => {
    publish(`receipts.${id}`, field("receipts"));
    return publish(`tax.${id}`, field("rate"), points);
  });
  for (const [id, field] of layout.dangers) {
    publish(`danger.${id}`, field("days"));
    publish(`warning.${id}`, field("warning"));
    publish(`fallen.${id}`, field("fallen"));
  }
  publish("emergency", accounts("emergency"));
  publish("interest", accounts("interest"));
  publish("legacy.unmet_needs", accounts("unmet_needs"));

  const root = fieldsOf(core.Nation, layout.root);
  const verdict = ["score", "grade"].map((name) => publish(name, root(name), DERIVED, Stage.Ended));
  const headline = [
    ...indicators.map(({ value }) => value),
    publish("debt", accounts("debt"), money),
    ...["deficit", "gdp"].map((name) => publish(name, accounts(name))),
  ];
  const background = [
    ...["revenue", "spending", "interest_rate", "hold"].map((name) => publish(name, accounts(name))),
    publish("legacy.deficit", accounts("legacy")),
    publish("cycle", accounts("cycle"), between(-MAX_MONEY, MAX_MONEY)),
  ];

  const recorded = [...headline, ...indicators.map(({ mean }) => mean), ...verdict];
  return {
    metrics: new Map(recorded.map(({ name, address }) => [name, address])),
    gauges: [...headline, ...background, ...taxes, ...sectors].map(({ name, address }) => numberGauge(name, address)),
  };
}
