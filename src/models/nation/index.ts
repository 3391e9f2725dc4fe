import * as core from "../../generated/layout.ts";
import { mustRise } from "../../rules/contradictions.ts";
import type { Model } from "../../rules/model.ts";
import { bindCategories } from "./categories.ts";
import { chronicle } from "./chronicle.ts";
import { createNarrator } from "./narrate.ts";
import { publishState } from "./publish.ts";
import { type Nation, nationSchema } from "./schema.ts";
import { bindTables } from "./tables.ts";
import { compileVerdict } from "./verdict.ts";

/** Each has its own priority, so two falls on one day never make a draw. */
const ENDINGS = {
  default: {
    when: "fallen.default",
    priority: 4,
    text: { en: "The state cannot pay its debts.", fr: "L’État ne peut plus payer ses dettes." },
  },
  revolution: {
    when: "fallen.revolution",
    priority: 3,
    text: { en: "The crowd takes the palace.", fr: "La foule s’empare du palais." },
  },
  coup: { when: "fallen.coup", priority: 2, text: { en: "The army takes power.", fr: "L’armée prend le pouvoir." } },
  impeachment: {
    when: "fallen.impeachment",
    priority: 1,
    text: { en: "Parliament removes the president.", fr: "Le Parlement vote la destitution." },
  },
  term_complete: {
    when: "ticks >= term.days",
    priority: -1,
    text: { en: "The term is served to its last day.", fr: "Le mandat va jusqu’à son dernier jour." },
  },
};

/** Roughly, the operations in a day's phases. */
const STEPS_A_DAY = 1000;

export const nation: Model<Nation> = {
  core: core.Model.Nation,
  tickName: "day",
  hasDraws: () => true,
  schema: nationSchema,
  base: { run: { max_ticks: 3653 }, endings: ENDINGS },
  screensEndings: true,

  contradictions: (document) => [
    ...mustRise(document, ...[..."dcbas"].map((grade) => ["grades", grade])),
    ...mustRise(document, ["treasury", "high_debt"], ["treasury", "heavy_debt"]),
    ...mustRise(document, ["quality", "neglected_below"], ["quality", "excellent_above"]),
  ],

  chronicle,

  declare(compilation) {
    const layout = bindTables(compilation);
    compileVerdict(compilation, layout);
    compilation.stepsPerTick += STEPS_A_DAY;
    return {
      ...publishState(compilation, layout),
      categoryOf: bindCategories(compilation, layout),
      narrator: createNarrator(compilation.document),
    };
  },
};
