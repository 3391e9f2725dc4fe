// Loading, reading and changing a scenario.
export { type Loaded, load, modelOf, reload, withSheets } from "../engine/load.ts";
export { statedValue } from "../engine/variants.ts";
export { OFFERED, PRESET_SHEETS, PRESETS, summaryOf } from "../presets.ts";
export { BUILTIN_ENDINGS } from "../rules/endings.ts";
export type { Model } from "../rules/model.ts";
export { FORMAT, type Rules, rulesSchema, runs } from "../rules/schema.ts";
export {
  dotted,
  isTable,
  isWithin,
  leaves,
  numbersIn,
  type Path,
  prefixes,
  type Table,
  valueAt,
} from "../scenario/data.ts";
export { type Value, withValue } from "../scenario/edit.ts";
export { beside, expand, readSource, type Sources } from "../scenario/extends.ts";
export {
  type DisplayText,
  displayText,
  formulaText,
  inLanguage,
  scriptText,
  statementText,
} from "../scenario/fields.ts";
export { type Layer, normalised, readLayer } from "../scenario/layer.ts";
export { FILE_TOO_LARGE, grouped, LIMITS } from "../scenario/limits.ts";
export { originOf, pathInText } from "../scenario/locate.ts";
export { canonicalPath, merge, shortPath } from "../scenario/merge.ts";
export { allOrProblems, InputError, type Problem, printable, problemsOf } from "../scenario/problem.ts";
export { choicesAt, fieldAt, keysAt, type Range, rangeAt, schemasAt } from "../scenario/shape.ts";
export { isSheetName, sheetsNamedIn, withoutSheetKeys } from "../scenario/sheets/references.ts";
export { FEED_META, type Snapshot } from "../scenario/snapshot.ts";
export { endsOnGrid, gridOf } from "../scenario/steps.ts";
export { unknown } from "../scenario/suggest.ts";
export { isFileName, type SyntaxName, syntaxNameOf, syntaxOf } from "../scenario/syntax.ts";
export type { Span } from "../scenario/syntaxes/parser.ts";
export { BASE, variantIds, withVariant } from "../scenario/variants.ts";
export { ENGINE_VERSION } from "../version.ts";
