import { signal } from "@preact/signals";
import * as z from "zod";
import { recall, remember } from "../workbench/draft/storage.ts";
import { LANGUAGES } from "./text/format.ts";

const KEY = "desk.settings";

/** A setting that cannot be read falls back alone. */
const schema = z.object({
  format: z.literal(1).catch(1),
  language: z.enum(LANGUAGES).catch(navigator.language.startsWith("fr") ? "fr" : "en"),
  isSlow: z.boolean().catch(false),
  hasAdviser: z.boolean().catch(true),
  hasShortcuts: z.boolean().catch(true),
});
export type Settings = z.output<typeof schema>;

const stored = (): Settings => schema.parse({ ...(recall(KEY) as object) });

export const settings = signal(stored());
addEventListener("storage", ({ key }) => {
  if (key?.endsWith(KEY)) settings.value = stored();
});

export function changeSettings(changes: Partial<Settings>): void {
  settings.value = { ...settings.value, ...changes };
  remember(KEY, settings.value);
}
