import type { Address } from "../../compiler/ir/image.ts";
import * as core from "../../generated/layout.ts";
import type { Model } from "../../rules/model.ts";
import { contradictions } from "./contradictions.ts";
import { createNarrator } from "./narrate.ts";
import { publishState } from "./publish.ts";
import { savedJourneyFields } from "./saved.ts";
import { type Journey, journeySchema } from "./schema.ts";
import { bindTables } from "./tables.ts";

/** Each has its own priority, so two failures on one day never make a draw. */
const ENDINGS = {
  boss_win: { when: "boss_won", priority: 7, text: "The boss is beaten." },
  boss_loss: { when: "boss_reached", priority: 6, text: "The boss holds." },
  crossing: { when: "turned_back", priority: 5, text: "The road is closed to the party." },
  vehicle: { when: "stranded", priority: 4, text: "The vehicle will go no further." },
  exposure: { when: "health == 0 and exposed", priority: 3, text: "The weather has worn the party down." },
  sanity: { when: "sanity == 0", priority: 2, text: "The party loses heart and scatters." },
  other: { when: "health == 0", priority: 1, text: "The party's health gives out." },
};

export const journey: Model<Journey> = {
  core: core.Model.Journey,
  tickName: "day",
  hasDraws: () => true,
  schema: journeySchema,
  base: { run: { max_ticks: 180 }, endings: ENDINGS },
  screensEndings: true,
  contradictions,

  declare(compilation) {
    const root = compilation.memory.modelRoot({ ...core.Journey, size: core.JourneyPlace.End });
    const tables = bindTables(compilation, root);
    root.assign(core.Journey, tables);
    const { ledger, ...published } = publishState(compilation, root);
    compilation.manifest.keep(() =>
      savedJourneyFields(compilation.document, root, ledger, tables.checkpoints as Address),
    );
    return { ...published, narrator: createNarrator(compilation.document) };
  },
};
