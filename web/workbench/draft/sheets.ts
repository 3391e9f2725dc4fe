// Sheets that come into the page without a scenario.
import { beside, PRESETS } from "../../../src/page/scenario.ts";
import { baseName, currentText, type Draft, type Texts, withFile, withText } from "./draft.ts";

/**
 * One that is called as a sheet of the draft is, is a later version of it, and counts as an edit. Any other waits
 * beside the main text for a `from` to name it. `names` are the texts that the draft reads.
 */
export function withSheetFiles(draft: Draft, offered: Texts, names: Iterable<string>): Draft {
  const known = [...names, ...Object.keys(draft.files)];
  return Object.entries(offered).reduce((next, [file, text]) => {
    const name = known.find((one) => baseName(one).normalize() === file.normalize());
    if (name !== undefined && currentText(next, name) !== undefined) return withText(next, name, text);
    return withFile(next, PRESETS.has(draft.main) ? beside(draft.main, file.normalize()) : file.normalize(), text);
  }, draft);
}
