// Turns the conflict's traced events into reports, worded so that a name may be singular or plural.
import * as core from "../../generated/layout.ts";
import type { Narrator, TraceEvent, TraceNote } from "../../rules/model.ts";
import { byName, nameOf } from "../../rules/records.ts";
import { amount, DisplayNames, sentence } from "./display-names.ts";
import type { Layout } from "./layout.ts";
import { narrateOrder } from "./orders.ts";

const { ConflictNote: Note, ConflictCause: Cause } = core;
const CAUSES = byName(Cause);
const EXITS = byName(core.Exit);

const COVERS = byName(core.Cover);

const HIDINGS: Record<number, string> = {
  [core.Cover.Hid]: "went into hiding in",
  [core.Cover.Found]: "found hiding in",
  [core.Cover.Emerged]: "came out of hiding in",
};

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
  function narrate(note: TraceNote, language: string, memory: DataView): TraceEvent {
    const names = new DisplayNames(layout.roster, language);
    switch (note.kind) {
      case Note.Order:
        return narrateOrder(note, layout, names, memory);
      case Note.Battle:
        return battle(note, layout, names, memory);
      case Note.Capture:
        return capture(note, names);
      case Note.Defection: {
        const taken = note.x > 0 ? `, with a strength of ${amount(note.x)}` : "";
        const text = sentence(`${names.member("institution", note.subject)}: defected${taken}`);
        return { type: "defection", ...names.about("institution", note.subject), strength: note.x, text };
      }
      default: {
        const { deed, ...fields } = narrateForce(note, names);
        return {
          ...fields,
          ...names.about("force", note.subject),
          text: sentence(`${names.member("force", note.subject)}: ${deed}`),
        };
      }
    }
  }
  return { narrate, causeName: (cause) => nameOf(CAUSES, cause) };
}

/** What a force did or suffered. */
function narrateForce(
  { kind, detail, x, y }: TraceNote,
  names: DisplayNames,
): { type: string; deed: string; [field: string]: unknown } {
  if (kind === Note.SupplyLine) {
    return { type: "supply", open: detail === 1, deed: detail ? "in supply again" : "cut off from supply" };
  }
  if (kind === Note.Sighting) {
    const deed = `found in ${names.name("region", x)} by ${names.name("faction", detail)}`;
    return { type: "sighting", by: names.id("faction", detail), region: names.id("region", x), routine: true, deed };
  }
  const [region, place] = [names.id("region", detail), names.name("region", detail)];
  switch (kind) {
    case Note.Move:
      return {
        type: "move",
        from: names.id("region", x),
        region,
        how: nameOf(EXITS, y),
        routine: y !== core.Exit.Rout,
        deed: `${MOVES[y]} ${place}`,
      };
    case Note.RangedFire:
      return { type: "ranged_fire", region, losses: x, routine: y === 0, deed: `fired at range into ${place}` };
    case Note.Hiding:
      return { type: "hiding", region, how: nameOf(COVERS, x), deed: `${HIDINGS[x]} ${place}` };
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

function capture({ subject, detail, x }: TraceNote, names: DisplayNames): TraceEvent {
  const loser = x < 0 ? "" : ` from ${names.name("faction", x)}`;
  return {
    type: "capture",
    region: names.id("region", subject),
    faction: names.id("faction", detail),
    from: x < 0 ? null : names.id("faction", x),
    text: sentence(`${names.name("region", subject)}: taken by ${names.name("faction", detail)}${loser}`),
  };
}

function battle(note: TraceNote, layout: Layout, names: DisplayNames, memory: DataView): TraceEvent {
  const { subject, detail: count, x: isNew } = note;
  // The core lists a region's factions from last to first.
  const records = Array.from({ length: count }, (_, index) => layout.sides.item(count - 1 - index, core.Side.size));
  const sides = records.map((record) => {
    const read = (field: "opening" | "lost" | "inflow"): number =>
      memory.getFloat64(record.value + core.Side.fields[field].offset, true);
    const faction = layout.idAt("faction", memory, record.plus(core.Side.fields.faction.offset)) as string;
    const name = names.name("faction", layout.indexOf("faction", faction));
    const arriving = read("inflow") > 0 ? ` with ${amount(read("inflow"))} arriving` : "";
    const report = isNew ? `${name} ${amount(read("opening"))}${arriving}` : `${name} lost ${amount(read("lost"))}`;
    return { figures: { faction, strength: read("opening"), losses: read("lost") }, report };
  });
  const reports = sides.map(({ report }) => report).join("; ");
  return {
    type: "battle",
    region: names.id("region", subject),
    sides: sides.map(({ figures }) => figures),
    routine: !isNew,
    text: `Battle ${isNew ? "is joined" : "goes on"} in ${names.name("region", subject)}: ${reports}.`,
  };
}
