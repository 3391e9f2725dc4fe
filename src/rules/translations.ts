// Texts that lack a language which the scenario otherwise speaks.
import type * as z from "zod";
import { byText, isTable, type Path, type Table } from "../scenario/data.ts";
import { displayText } from "../scenario/fields.ts";
import type { Finding } from "../scenario/problem.ts";
import { schemasAt, schemasUnder } from "../scenario/shape.ts";

interface Text {
  path: Path;
  /** Absent for a plain string. */
  languages?: string[];
}

/** A language's first few gaps show what is wanted; a new language would otherwise list a whole deck. */
const MAX_FOR_A_LANGUAGE = 50;

function textsIn(table: Table, parents: readonly z.core.$ZodType[], prefix: Path = []): Text[] {
  return Object.entries(table).flatMap(([key, value]): Text[] => {
    if (typeof value !== "string" && !isTable(value)) return [];
    const [path, schemas] = [[...prefix, key], schemasUnder(parents, key)];
    if (!schemas.includes(displayText.options[2])) {
      return isTable(value) && value.enabled !== false ? textsIn(value, schemas, path) : [];
    }
    if (!isTable(value)) return [{ path }];
    return [{ path, languages: Object.keys(value).filter((language) => `${value[language]}`.trim() !== "") }];
  });
}

/**
 * A plain string may be meant for every language, as a name is. It counts as untranslated only if another text of the
 * same entry is translated, or most of those under the same key are.
 */
function expectingTranslation(texts: readonly Text[]): Text[] {
  const entryOf = ({ path }: Text): string => path.slice(0, 2).join(".");
  const kindOf = ({ path }: Text): string => `${path[0]} ${path.at(-1)}`;
  const translatedEntries = new Set(texts.filter((text) => text.languages).map(entryOf));
  const lead = new Map<string, number>();
  for (const text of texts) lead.set(kindOf(text), (lead.get(kindOf(text)) ?? 0) + (text.languages ? 1 : -1));
  return texts.filter(
    (text) =>
      text.languages ||
      (text.path.at(-1) !== "name" && (translatedEntries.has(entryOf(text)) || (lead.get(kindOf(text)) ?? 0) > 0)),
  );
}

export function missingTranslations(document: Table, schema: z.ZodType): Finding[] {
  const texts = expectingTranslation(textsIn(document, schemasAt(schema, [])));
  const languages = [...new Set(texts.flatMap((text) => text.languages ?? []))].sort(byText);
  const plain = languages.includes("en") ? "en" : languages[0];
  return languages.flatMap((language) => {
    const lacking = texts.filter((text) => !(text.languages ?? [plain]).includes(language));
    const untold = lacking.length - MAX_FOR_A_LANGUAGE;
    return lacking.slice(0, MAX_FOR_A_LANGUAGE).map(({ path }, index) => ({
      path,
      atKey: true,
      message: `the "${language}" translation is missing${untold > 0 && index === MAX_FOR_A_LANGUAGE - 1 ? `, as it is from ${untold} more texts` : ""}`,
    }));
  });
}
