import { interruptible } from "../common/interruptible.ts";
import type { Loaded } from "../engine/load.ts";
import { isTable, leaves, type Table } from "../scenario/data.ts";
import { locatorOf } from "../scenario/locate.ts";
import { printable } from "../scenario/problem.ts";
import { keyText } from "../scenario/syntaxes/toml.ts";
import { valueText } from "../scenario/write.ts";
import type { Paint } from "./layout.ts";

const COMMENT_COLUMN = 64;

/** The merged scenario as TOML, one key to a line, with its origin as a comment. */
export async function showReport({ document, layers }: Loaded, paint: Paint): Promise<string> {
  const values = await interruptible(() => leaves(document as Table));
  const placeOf = await locatorOf(
    values.map(([path]) => path),
    layers,
  );
  return interruptible(() => {
    const lines: string[] = [];
    let section = "";
    for (const [path, value] of values) {
      const place = placeOf(path, true);
      // An empty table matters only where someone wrote it.
      if (isTable(value) && !place) continue;
      if (path.length > 1 && path[0] !== section) lines.push("");
      section = path[0];

      const origin = place ? [place.file, place.line].filter(Boolean).join(":") : "default";
      const assignment = `${keyText(path)} = ${isTable(value) ? "{}" : valueText(value)}`;
      lines.push(`${printable(assignment).padEnd(COMMENT_COLUMN)} ${paint.dim(`# ${printable(origin)}`)}`);
    }
    return lines.join("\n");
  });
}
