// What a page needs to show a nation. It imports nothing, so it costs a page little.
export const PRONOUNS = ["he", "she", "they"] as const;
export type Pronoun = (typeof PRONOUNS)[number];

/** Picks one of each `{he|she|they}` in a text. */
export function withPronoun(text: string, pronoun: Pronoun): string {
  return text.replace(/\{([^{|}]*)\|([^{|}]*)\|([^{|}]*)\}/g, (_, ...forms) => forms[PRONOUNS.indexOf(pronoun)]);
}

/** By the value of `grade`. */
export const GRADES = "FDCBAS";

/** By value: the key under `[dangers]` of each line that it should not cross, and what the line is called. */
export const DANGER_LINES: Record<string, Record<string, string>> = {
  unrest: { "revolution.unrest_above": "revolution" },
  opinion: { "revolution.opinion_below": "revolution", "impeachment.opinion_below": "impeachment" },
  army_loyalty: { "coup.loyalty_below": "coup", "coup.mutiny_below": "mutiny" },
  stability: { "coup.stability_below": "coup" },
  civil_rights: { "impeachment.rights_below": "impeachment" },
  debt: { "default.warn_above": "warning", "default.debt_above": "default" },
};
