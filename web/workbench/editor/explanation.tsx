import type { JSX } from "preact";
import { dotted, isTable, originOf, type Path, valueAt } from "../../../src/page/scenario.ts";
import type { Cursor } from "./cursor.ts";
import { helpFor, holdsFormula, type Knowledge } from "./knowledge.ts";
import { functionsFor } from "./suggestions.ts";

/** A value that a later layer replaces can be edited to no effect, which deserves a word. */
function overriding(path: Path, { loaded, file }: Knowledge): string | undefined {
  const origin = loaded && originOf(path, loaded.layers);
  if (!origin || origin.layer.name === file || path[0] === "extends") return undefined;
  const value = valueAt(origin.layer.data, origin.path);
  if (isTable(value) || value === valueAt(loaded.layers.find(({ name }) => name === file)?.data, path))
    return undefined;
  return `${origin.layer.name} sets this${Array.isArray(value) || `${value}`.includes("\n") ? "" : ` to ${JSON.stringify(value)}`}, and has the last word.`;
}

/** Help for the word under the pointer: a key, a key's value, or a function in a formula. */
export function explain({ role, path: within }: Cursor, word: string, knowledge: Knowledge): JSX.Element | undefined {
  const inFormula = role === "value" && holdsFormula(knowledge.schema, within);
  const signature = inFormula && functionsFor(within, knowledge).find((known) => known.startsWith(`${word}(`));
  if (signature) return <code class="help">{signature}</code>;

  const path = role === "value" ? within.filter((part) => typeof part === "string") : [...within, word];
  const help = helpFor(knowledge.schema, path);
  if (!help) return undefined;
  const overridden = overriding(path, knowledge);
  return (
    <div class="help">
      <code>{dotted(path)}</code>
      {help.description && <p>{help.description}</p>}
      <p class="muted">
        Takes {help.expected}.{help.fallback !== undefined && ` The default is ${help.fallback}.`}
      </p>
      {overridden && <p class="help-warning">{overridden}</p>}
    </div>
  );
}
