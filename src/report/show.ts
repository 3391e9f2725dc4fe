import { interruptible } from "../common/interruptible.ts";
import type { Loaded } from "../engine/load.ts";
import { isTable, leaves, type Table } from "../scenario/data.ts";
import { scriptText } from "../scenario/fields.ts";
import { locatorOf } from "../scenario/locate.ts";
import { escaped, printable } from "../scenario/problem.ts";
import { schemasAt } from "../scenario/shape.ts";
import { keyText } from "../scenario/syntaxes/toml.ts";
import { valueText } from "../scenario/write.ts";
import type { Paint } from "./layout.ts";

const COMMENT_COLUMN = 64;

/** True if it has several lines, and can stand between ''' as it is. */
function fitsBlock(value: unknown): value is string {
  const text = typeof value === "string" ? value.replaceAll("\t", " ") : "";
  return text.includes("\n") && !/'''|'$/.test(text) && escaped(text) === text;
}

/** The merged scenario as TOML, one key to a line or script, with its origin as a comment. */
export async function showReport({ document, layers, model }: Loaded, paint: Paint): Promise<string> {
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
      const comment = paint.dim(`# ${printable(origin)}`);
      if (fitsBlock(value) && schemasAt(model.schema, path).includes(scriptText)) {
        const closed = `${value}'''`.split("\n");
        lines.push(
          `${printable(keyText(path))} = '''`,
          ...closed.slice(0, -1),
          `${closed.at(-1)?.padEnd(COMMENT_COLUMN)} ${comment}`,
        );
      } else {
        const assignment = `${keyText(path)} = ${isTable(value) ? "{}" : valueText(value)}`;
        lines.push(`${printable(assignment).padEnd(COMMENT_COLUMN)} ${comment}`);
      }
    }
    return lines.join("\n");
  });
}
