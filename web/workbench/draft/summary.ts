// A line that tells one draft from another of the same game.
import { own } from "../../../src/page/helpers.ts";
import { dotted } from "../../../src/page/scenario.ts";
import { type Draft, presetText } from "./draft.ts";
import { type Change, changesBetween, dataOf } from "./rebase.ts";

const MAX_CHANGES = 2;

async function changesIn({ files, edits }: Draft, name: string): Promise<Change[]> {
  const before = await dataOf(name, own(files, name) ?? (await presetText(name)) ?? "");
  const after = await dataOf(name, edits[name]);
  return before && after ? changesBetween(before, after) : [];
}

const spelt = ({ path, value }: Change): string => dotted(path) + (typeof value === "number" ? ` = ${value}` : "");

export async function summaryOf(draft: Draft): Promise<string> {
  const edited = Object.keys(draft.edits);
  if (edited.length === 0) return `Opened: ${Object.keys(draft.files).join(", ")}`;
  const changes = (await Promise.all(edited.map((name) => changesIn(draft, name)))).flat();
  const more = changes.length > MAX_CHANGES ? ` and ${changes.length - MAX_CHANGES} more` : "";
  const listed = changes.length > 0 ? ` (${changes.slice(0, MAX_CHANGES).map(spelt).join(", ")}${more})` : "";
  return `Edited: ${edited.join(", ")}${listed}`;
}
