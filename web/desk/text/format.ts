// Turns a text into what is printed: its language, the president's pronouns, and the values of its placeholders.

import { type DisplayText, inLanguage } from "../../../src/index.ts";
import { type Pronoun, withPronoun } from "../../../src/models/nation/display.ts";

export const LANGUAGES = ["en", "fr"] as const;
export type Language = (typeof LANGUAGES)[number];

export type Text = Record<Language, string>;
export type Placeholders = Record<string, string | number>;

export const both = (en: string, fr: string): Text => ({ en, fr });

/** French punctuation stands apart from its word, but never starts a line. */
const withNoBreakSpaces = (text: string): string => text.replace(/ (?=[?!:;%»])|(?<=«) /g, "\u00a0");

export function formatText(
  text: DisplayText | undefined,
  language: Language,
  pronouns: Pronoun,
  values: Placeholders = {},
): string {
  const template = withNoBreakSpaces(withPronoun(inLanguage(text, language) ?? "", pronouns));
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => `${values[name] ?? whole}`);
}
