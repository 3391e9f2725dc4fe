// Words, figures and dates in the player's language. A component that calls one is redrawn when that changes.

import { signal } from "@preact/signals";
import type { DisplayText } from "../../src/index.ts";
import type { Pronoun } from "../../src/models/nation/display.ts";
import { dateOf } from "./game/calendar.ts";
import { settings } from "./settings.ts";
import { formatText, type Placeholders } from "./text/format.ts";

export const pronouns = signal<Pronoun>("they");

const LOCALES = { en: "en-GB", fr: "fr-FR" };
export const locale = (): string => LOCALES[settings.value.language];

export function t(text: DisplayText | undefined, values?: Placeholders): string {
  return formatText(text, settings.value.language, pronouns.value, values);
}

export function decimal(value: number, decimals = 1): string {
  const digits = Math.abs(value).toFixed(decimals);
  const sign = value < 0 && Number(digits) > 0 ? "−" : "";
  return sign + (settings.value.language === "fr" ? digits.replace(".", ",") : digits);
}

export function signed(value: number, decimals = 1): string {
  return (Number(value.toFixed(decimals)) > 0 ? "+" : "") + decimal(value, decimals);
}

export function percent(value: number, decimals = 1): string {
  return decimal(value, decimals) + (settings.value.language === "fr" ? "\u00a0%" : "%");
}

export function datePart(day: number, parts: Intl.DateTimeFormatOptions): string {
  return dateOf(day).toLocaleDateString(locale(), { timeZone: "UTC", ...parts });
}

export function date(day: number): string {
  const written = datePart(day, { dateStyle: "long" });
  return settings.value.language === "fr" ? written.replace(/^1 /, "1er ") : written;
}
