// Turns the nation's traced events into sentences.
import { NationNote } from "../../generated/layout.ts";
import { enabledEntries } from "../../rules/compilation.ts";
import type { Happening, Narrator, TraceNote } from "../../rules/model.ts";
import { nameOf } from "../../rules/records.ts";
import { inLanguage } from "../../scenario/fields.ts";
import { CAUSES, FALLS, GRADES } from "./ids.ts";
import { withPronoun } from "./pronouns.ts";
import type { Nation } from "./schema.ts";

const WARNINGS: Record<string, string> = {
  revolution: "The street is close to revolution.",
  coup: "Officers are plotting a coup.",
  impeachment: "Parliament has opened an impeachment.",
  default: "The lenders fear a default.",
};

function warning({ subject, detail }: TraceNote): Happening {
  const [danger, emergency] = [FALLS[subject], detail === 1];
  return {
    type: "warning",
    danger,
    emergency,
    text: WARNINGS[danger] + (emergency ? " An emergency session opens." : ""),
  };
}

function verdict({ titles }: Nation, { subject, x: score, y }: TraceNote, language: string): Happening {
  const [id = null, title] = enabledEntries(titles)[subject] ?? [];
  const said = (key: "name" | "verdict"): string => withPronoun(inLanguage(title?.[key], language) ?? "", "they");
  const text = `Score ${score.toFixed(1)}, grade ${GRADES[y]}${title ? `: ${said("name")}` : ""}. ${said("verdict")}`;
  return { type: "verdict", score, grade: GRADES[y], title: id, text: text.trim() };
}

export function createNarrator(document: Nation): Narrator {
  return {
    narrate: (note, language) => (note.kind === NationNote.Warning ? warning(note) : verdict(document, note, language)),
    causeName: (cause) => nameOf(CAUSES, cause),
  };
}
