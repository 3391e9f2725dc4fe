// Turns a text into what is printed: its language, the president's pronouns, and the values in its blanks.

import { type DisplayText, inLanguage } from "../../../src/index.ts";
import { type Pronoun, withPronoun } from "../../../src/models/nation/display.ts";

export const LANGUAGES = ["en", "fr"] as const;
export type Language = (typeof LANGUAGES)[number];

export type Text = Record<Language, string>;
export type Blanks = Record<string, string | number>;

export const both = (en: string, fr: string): Text => ({ en, fr });

/** French punctuation stands apart from its word, but never starts a line. */
const keepTogether = (text: string): string => text.replace(/ (?=[?!:;%»])|(?<=«) /g, "\u00a0");

export function word(
  text: DisplayText | undefined,
  language: Language,
  pronouns: Pronoun,
  blanks: Blanks = {},
): string {
  const said = keepTogether(withPronoun(inLanguage(text, language) ?? "", pronouns));
  return said.replace(/\{(\w+)\}/g, (whole, name: string) => `${blanks[name] ?? whole}`);
}
