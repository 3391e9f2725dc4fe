// Declares the formulas of a kind, with those that its entities give in their place.
import { groupBy } from "../common/collections.ts";
import { checkCase } from "../compiler/check/kind-formulas.ts";
import type { FormulaCase, Kind, KindFormula } from "../compiler/ir/symbols.ts";
import { shapeOf, withColumns } from "../compiler/syntax/shapes.ts";
import { RESERVED } from "../compiler/syntax/statement.ts";
import { type Path, sortedEntries } from "../scenario/data.ts";
import type { FormulaSource } from "../scenario/fields.ts";
import { unknown } from "../scenario/suggest.ts";
import type { Compilation } from "./compilation.ts";

export type Formulas = Readonly<Record<string, FormulaSource>>;

interface Population {
  path: Path;
  first: number;
  count: number;
  formulas?: Formulas;
}

/** With more texts than this for one formula, those that differ only in their numbers share a case. */
const MAX_SEPARATE = 16;

/** Call once the kind has its vars and params. */
export function declareFormulas(
  compilation: Compilation,
  kind: Kind,
  { path, formulas = {} }: { path: Path; formulas?: Formulas },
  populations: readonly Population[],
): void {
  for (const { path: ownPath, formulas: own = {} } of populations) {
    for (const name of Object.keys(own).filter((given) => !Object.hasOwn(formulas, given))) {
      const message = kind.cells.has(name)
        ? `"${name}" is not among the formulas of ${kind.id}; give it under vars or params`
        : unknown(`formula of ${kind.id}`, name, Object.keys(formulas));
      compilation.report({ path: [...ownPath, "formulas", name], atKey: true, message });
    }
  }
  for (const [name, source] of sortedEntries(formulas)) {
    const key = [...path, "formulas", name];
    const clash = RESERVED.has(name) ? "a reserved word" : kind.cells.has(name) && "both a formula and a var or param";
    if (clash) compilation.report({ path: key, atKey: true, message: `"${name}" is ${clash}` });
    compilation.symbols.hasFormulas = true;
    kind.formulas ??= new Map();
    kind.formulas.set(name, declareFormula(compilation, kind, name, { path: key, source }, populations));
  }
}

function declareFormula(
  compilation: Compilation,
  kind: Kind,
  name: string,
  shared: { path: Path; source: FormulaSource },
  populations: readonly Population[],
): KindFormula {
  const cases: FormulaCase[] = [];
  const byText = new Map<string, number>();
  function caseFor(path: Path, text: string): number {
    if (!byText.has(text)) {
      const one = compilation.parse(path, text) ?? { path, text, syntax: { type: "number", value: 0, at: 0 } };
      byText.set(text, cases.push(one) - 1);
      // One that nothing reads is checked too.
      compilation.checkOnly({ path, owner: kind }, (checker) =>
        checkCase(checker, one, checker.self, { name, at: 0, label: name }),
      );
    }
    return byText.get(text) as number;
  }

  const caseOf = new Float64Array(kind.entities.length).fill(caseFor(shared.path, `${shared.source}`));
  for (const { path, first, count, formulas = {} } of populations) {
    if (Object.hasOwn(formulas, name))
      caseOf.fill(caseFor([...path, "formulas", name], `${formulas[name]}`), first, first + count);
  }
  const formula = { name, cases, caseOf };
  return cases.length > MAX_SEPARATE ? merged(formula) : formula;
}

/** The kind's own text stays a case by itself. The nth number that varies within a case is read from the nth column. */
function merged({ name, cases, caseOf }: KindFormula): KindFormula {
  const shapes = cases.map(({ syntax }) => shapeOf(syntax));
  const groups = [...groupBy([...cases.keys()], (index) => (index === 0 ? "" : shapes[index].shape)).values()];
  const columns: Float64Array[] = [];
  const homes: { place: number; own: (Float64Array | undefined)[] }[] = [];

  const mergedCases = groups.map((group, place): FormulaCase => {
    let used = 0;
    const own = shapes[group[0]].numbers.map((number, at) => {
      if (group.every((index) => Object.is(shapes[index].numbers[at], number))) return undefined;
      columns[used] ??= new Float64Array(caseOf.length);
      return columns[used++];
    });
    for (const index of group) homes[index] = { place, own };
    const first = cases[group[0]];
    return group.length === 1 ? first : { ...first, syntax: withColumns(first.syntax, own), isMerged: true };
  });
  for (const [entity, index] of caseOf.entries()) {
    for (const [at, column] of homes[index].own.entries()) if (column) column[entity] = shapes[index].numbers[at];
  }
  return { name, cases: mergedCases, caseOf: caseOf.map((index) => homes[index].place) };
}
