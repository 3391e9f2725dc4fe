// Turns the conflict's traced events into reports, worded so that a name may be singular or plural.
import * as core from "../../generated/layout.ts";
import type { Happening, Narrator, TraceNote } from "../../rules/model.ts";
import { byName, nameOf } from "../../rules/records.ts";
import type { Layout } from "./layout.ts";
import { tellOrder } from "./orders.ts";
import { amount, sentence, Words } from "./words.ts";

const { ConflictNote: Note, ConflictCause: Cause } = core;
const CAUSES = byName(Cause);
const EXITS = byName(core.Exit);

const MOVES: Record<number, string> = {
  [core.Exit.Advance]: "entered",
  [core.Exit.Withdrawal]: "fell back to",
  [core.Exit.Rout]: "broke, and fled to",
};

const FATES: Record<number, string> = {
  [Cause.Surrender]: "surrendered in",
  [Cause.Attrition]: "melted away in",
  [Cause.Defection]: "left the ranks in",
};

export function createNarrator(layout: Layout): Narrator {
  function narrate(note: TraceNote, language: string, memory: DataView): Happening {
    const words = new Words(layout.roster, language);
    switch (note.kind) {
      case Note.Order:
        return tellOrder(note, layout, words, memory);
      case Note.Battle:
        return battle(note, layout, words, memory);
      case Note.Capture:
        return capture(note, words);
      case Note.Defection: {
        const taken = note.x > 0 ? `, with a strength of ${amount(note.x)}` : "";
        const text = sentence(`${words.member("institution", note.subject)}: defected${taken}`);
        return { type: "defection", ...words.about("institution", note.subject), strength: note.x, text };
      }
      default: {
        const { deed, ...fields } = deedOf(note, words);
        return {
          ...fields,
          ...words.about("force", note.subject),
          text: sentence(`${words.member("force", note.subject)}: ${deed}`),
        };
      }
    }
  }
  return { narrate, causeName: (cause) => nameOf(CAUSES, cause) };
}

/** What a force did or suffered. */
function deedOf(
  { kind, detail, x, y }: TraceNote,
  words: Words,
): { type: string; deed: string; [field: string]: unknown } {
  if (kind === Note.SupplyLine) {
    return { type: "supply", open: detail === 1, deed: detail ? "in supply again" : "cut off from supply" };
  }
  if (kind === Note.Sighting) {
    const deed = `found in ${words.name("region", x)} by ${words.name("faction", detail)}`;
    return { type: "sighting", by: words.id("faction", detail), region: words.id("region", x), routine: true, deed };
  }
  const [region, place] = [words.id("region", detail), words.name("region", detail)];
  switch (kind) {
    case Note.Move:
      return {
        type: "move",
        from: words.id("region", x),
        region,
        how: nameOf(EXITS, y),
        routine: y !== core.Exit.Rout,
        deed: `${MOVES[y]} ${place}`,
      };
    case Note.Interception:
      return { type: "interception", region, deed: `stopped on the way to ${place}` };
    case Note.Reinforcement:
      return { type: "reinforcement", region, per_tick: x, deed: `reinforced in ${place}, by ${amount(x)} a tick` };
    default:
      return {
        type: "destruction",
        region,
        how: nameOf(CAUSES, x) || "statement",
        deed: `${FATES[x] ?? "destroyed in"} ${place}`,
      };
  }
}

function capture({ subject, detail, x }: TraceNote, words: Words): Happening {
  const loser = x < 0 ? "" : ` from ${words.name("faction", x)}`;
  return {
    type: "capture",
    region: words.id("region", subject),
    faction: words.id("faction", detail),
    from: x < 0 ? null : words.id("faction", x),
    text: sentence(`${words.name("region", subject)}: taken by ${words.name("faction", detail)}${loser}`),
  };
}

function battle(note: TraceNote, layout: Layout, words: Words, memory: DataView): Happening {
  const { subject, detail: count, x: isNew } = note;
  // The core lists a region's factions from last to first.
  const records = Array.from({ length: count }, (_, index) => layout.sides.item(count - 1 - index, core.Side.size));
  const sides = records.map((record) => {
    const read = (field: "opening" | "lost" | "inflow"): number =>
      memory.getFloat64(record.value + core.Side.fields[field].offset, true);
    const faction = layout.idAt("faction", memory, record.plus(core.Side.fields.faction.offset)) as string;
    const name = words.name("faction", layout.indexOf("faction", faction));
    const arriving = read("inflow") > 0 ? ` with ${amount(read("inflow"))} arriving` : "";
    const report = isNew ? `${name} ${amount(read("opening"))}${arriving}` : `${name} lost ${amount(read("lost"))}`;
    return { figures: { faction, strength: read("opening"), losses: read("lost") }, report };
  });
  const reports = sides.map(({ report }) => report).join("; ");
  return {
    type: "battle",
    region: words.id("region", subject),
    sides: sides.map(({ figures }) => figures),
    routine: !isNew,
    text: `Battle ${isNew ? "is joined" : "goes on"} in ${words.name("region", subject)}: ${reports}.`,
  };
}
