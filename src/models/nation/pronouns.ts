export const PRONOUNS = ["he", "she", "they"] as const;
export type Pronoun = (typeof PRONOUNS)[number];

/** Picks one of each `{he|she|they}` in a text. */
export function withPronoun(text: string, pronoun: Pronoun): string {
  return text.replace(/\{([^{|}]*)\|([^{|}]*)\|([^{|}]*)\}/g, (_, ...forms) => forms[PRONOUNS.indexOf(pronoun)]);
}
