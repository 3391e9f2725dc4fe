/** By value: the key under `[dangers]` of each line that it should not cross, and what the line is called. */
export const DANGER_LINES: Record<string, Record<string, string>> = {
  unrest: { "revolution.unrest_above": "revolution" },
  opinion: { "revolution.opinion_below": "revolution", "impeachment.opinion_below": "impeachment" },
  army_loyalty: { "coup.loyalty_below": "coup", "coup.mutiny_below": "mutiny" },
  stability: { "coup.stability_below": "coup" },
  civil_rights: { "impeachment.rights_below": "impeachment" },
  debt: { "default.warn_above": "warning", "default.debt_above": "default" },
};
