// Turns the journey's traced events into sentences.
import { DayKind, DayTag, JourneyNote, RepairKind } from "../../generated/layout.ts";
import type { Narrator, TraceEvent, TraceNote } from "../../rules/model.ts";
import { idsOf, nameOf } from "../../rules/records.ts";
import { type DisplayText, inLanguage } from "../../scenario/fields.ts";
import { CAUSES, DAY_KINDS, REPAIR_KINDS, tagNames } from "./enums.ts";
import type { Journey } from "./schema.ts";

const DAY_REASONS: [tag: number, reason: string][] = [
  [DayTag.Rest, "resting in camp"],
  [DayTag.Forage, "foraging"],
  [DayTag.Delay, "held up"],
  [DayTag.FieldRepair, "after a field repair"],
  [DayTag.Mechanic, "at the mechanic's"],
  [DayTag.Detour, "on a detour"],
  [DayTag.StopCap, "pressing on after too many stops"],
];

const REPAIRS = {
  [RepairKind.Spare]: "A spare is fitted by the road",
  [RepairKind.Bought]: "A part is bought and fitted by the road",
  [RepairKind.Mechanic]: "A mechanic takes the job",
};

const percent = (chance: number): string => `${Math.round(100 * chance)}%`;

export function createNarrator(document: Journey): Narrator {
  function narrate(note: TraceNote, language: string): TraceEvent {
    const entry = (table: Record<string, { name?: DisplayText }>): { id: string | null; name: string } => {
      const id = idsOf(table)[note.subject] ?? null;
      return { id, name: id === null ? "a part" : (inLanguage(table[id].name, language) ?? id.replaceAll("_", " ")) };
    };
    switch (note.kind) {
      case JourneyNote.Day:
        return day(note);
      case JourneyNote.Weather: {
        const { id, name } = entry(document.weather);
        return { type: "weather", weather: id, text: `The weather turns: ${name}.` };
      }
      case JourneyNote.Breakdown: {
        const { id, name } = entry(document.parts);
        return { type: "breakdown", part: id, chance: note.x, text: `Breakdown: ${name}.` };
      }
      case JourneyNote.Repair:
        return { ...repair(note), part: entry(document.parts).id };
      case JourneyNote.Crossing:
        return crossing(note, entry(document.crossings));
      case JourneyNote.Boss: {
        const text = `The party faces the boss with a ${percent(note.x)} chance, and ${note.subject ? "wins" : "loses"}.`;
        return { type: "boss", won: note.subject === 1, chance: note.x, text };
      }
      default:
        return { type: "endgame", text: "The last stretch begins." };
    }
  }
  return { narrate, causeName: (cause) => nameOf(CAUSES, cause) };
}

function day({ subject: kind, detail: tags, x: miles, y: mpd }: TraceNote): TraceEvent {
  const distance = kind === DayKind.NonTravel ? "No miles" : `${miles.toFixed(1)} miles`;
  const reasons = DAY_REASONS.filter(([tag]) => tags & tag).map(([, reason]) => reason);
  return {
    type: "day",
    kind: nameOf(DAY_KINDS, kind),
    miles,
    mpd,
    tags: tagNames(tags),
    text: `${[distance, ...reasons].join(", ")}.`,
  };
}

function repair({ detail, x }: TraceNote): TraceEvent {
  const attempt = REPAIRS[detail as keyof typeof REPAIRS];
  const text = attempt ? `${attempt}${x ? "" : ", but the repair fails"}.` : "The party cannot pay for a repair.";
  return { type: "repair", method: nameOf(REPAIR_KINDS, detail), fixed: x === 1, text };
}

function crossing(
  { detail: tags, x: roll, y: days }: TraceNote,
  { id, name }: { id: string | null; name: string },
): TraceEvent {
  const [bribe, permit] = [DayTag.Bribe, DayTag.Permit].map((tag) => (tags & tag) !== 0);
  const outcome = tags & DayTag.CrossingPass ? "pass" : tags & DayTag.CrossingDetour ? "detour" : "terminal";
  const result = {
    pass: "passes",
    detour: `must detour for ${days} day${days === 1 ? "" : "s"}`,
    terminal: "is turned back for good",
  }[outcome];
  const means = [...(bribe ? ["pays a bribe"] : []), ...(permit ? ["shows a permit"] : [])].join(", ");
  const text = `At ${name} the party ${means && `${means} and `}${result}.`;
  return { type: "crossing", crossing: id, outcome, days, bribe, permit, roll, text };
}
