import * as core from "../../generated/layout.ts";
import { type Compilation, enabledEntries } from "../../rules/compilation.ts";
import { COUNT } from "../../rules/manifest.ts";
import type { ModelParts } from "../../rules/model.ts";
import { idsOf } from "../../rules/records.ts";
import { savedFields } from "../../rules/saved-fields.ts";
import { unknown } from "../../scenario/suggest.ts";
import type { Nation } from "./schema.ts";
import type { Layout } from "./tables.ts";

export function bindCategories(compilation: Compilation<Nation>, { root, sectors }: Layout): ModelParts["categoryOf"] {
  const { document, memory } = compilation;
  const ids = idsOf(document.categories);
  const categories = memory.state.list(
    core.Category,
    ids.map((id) => ({ quality: sectors.get(document.categories[id].sector ?? "")?.("quality") })),
  );
  root.assign(core.Nation, { categories });
  compilation.manifest.keep(() =>
    ids.flatMap((id, index) =>
      savedFields(`categories.${id}`, core.Category, categories.item(index, core.Category.size), { recent: COUNT }),
    ),
  );

  for (const [id, card] of enabledEntries(document.cards)) {
    for (const [key, known] of [
      ["category", document.categories],
      ["sender", document.senders],
    ] as const) {
      const name = card[key];
      if (name !== undefined && !Object.hasOwn(known, name))
        compilation.report({ path: ["cards", id, key], message: unknown(key, name, Object.keys(known)) });
    }
  }

  const indices = new Map(ids.map((id, index) => [id, index]));
  return (card) => {
    const index = indices.get(document.cards[card].category ?? "");
    return index === undefined ? undefined : { index, factor: categories.item(index, core.Category.size) };
  };
}
