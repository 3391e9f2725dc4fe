// Turns the nation's traced events into sentences.
import { NationNote } from "../../generated/layout.ts";
import { enabledEntries } from "../../rules/compilation.ts";
import type { Narrator, TraceEvent, TraceNote } from "../../rules/model.ts";
import { nameOf } from "../../rules/records.ts";
import { type DisplayText, inLanguage } from "../../scenario/fields.ts";
import { GRADES, withPronoun } from "./display.ts";
import { CAUSES, DANGERS } from "./ids.ts";
import type { Nation } from "./schema.ts";

const WARNINGS: Record<string, DisplayText> = {
  revolution: { en: "The street is close to revolution.", fr: "La rue est au bord de la révolution." },
  coup: { en: "Officers are plotting a coup.", fr: "Des officiers préparent un coup d’État." },
  impeachment: { en: "Parliament has opened an impeachment.", fr: "Le Parlement engage la destitution." },
  default: { en: "The lenders fear a default.", fr: "Les créanciers redoutent un défaut de paiement." },
};
const EMERGENCY = { en: " An emergency session opens.", fr: " Une session extraordinaire s’ouvre." };

export function decimal(value: number, digits: number, language: string): string {
  return value.toFixed(digits).replace(".", language === "fr" ? "," : ".");
}

function warning({ subject, detail }: TraceNote, language: string): TraceEvent {
  const [danger, emergency] = [DANGERS[subject], detail === 1];
  const text = [WARNINGS[danger], emergency ? EMERGENCY : ""].map((part) => inLanguage(part, language)).join("");
  return { type: "warning", danger, emergency, text };
}

function verdict({ titles }: Nation, { subject, x: score, y }: TraceNote, language: string): TraceEvent {
  const [id = null, title] = enabledEntries(titles)[subject] ?? [];
  const localized = (key: "name" | "verdict"): string => withPronoun(inLanguage(title?.[key], language) ?? "", "they");
  const [grade, colon] = language === "fr" ? ["note", " :"] : ["grade", ":"];
  const name = title ? `${colon} ${localized("name")}` : "";
  const text = `Score ${decimal(score, 1, language)}, ${grade} ${GRADES[y]}${name}. ${localized("verdict")}`;
  return { type: "verdict", score, grade: GRADES[y], title: id, text: text.trim() };
}

export function createNarrator(document: Nation): Narrator {
  return {
    narrate: (note, language) =>
      note.kind === NationNote.Warning ? warning(note, language) : verdict(document, note, language),
    causeName: (cause) => nameOf(CAUSES, cause),
  };
}
