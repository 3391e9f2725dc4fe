// Lays the nation's tables out as the core's records.

import type { Address, Shape, Values } from "../../compiler/ir/image.ts";
import type { Role } from "../../compiler/ir/symbols.ts";
import * as core from "../../generated/layout.ts";
import { type Compilation, ONLY_AT_START } from "../../rules/compilation.ts";
import { AMOUNT, DERIVED } from "../../rules/manifest.ts";
import { bindRecord, numbersOf } from "../../rules/records.ts";
import { type Domains, savedNumbers } from "../../rules/saved-fields.ts";
import { type Path, sortedEntries } from "../../scenario/data.ts";
import { boundsOf, DANGERS, DRIVERS, INDICATORS, SECTORS, TAXES } from "./ids.ts";
import type { Nation } from "./schema.ts";

/** The numbers of one record, by their names in scenarios. */
export type Fields = (name: string) => Address;

/** Where a run's own state lies. The maps are by id. */
export interface Layout {
  root: Address;
  accounts: Fields;
  sectors: Map<string, Fields>;
  taxes: Map<string, Fields>;
  indicators: Map<string, Fields>;
  dangers: Map<string, Fields>;
}

export function fieldsOf(shape: Shape, record: Address): Fields {
  const numbers = numbersOf(shape, record);
  return (name) => numbers.get(name) as Address;
}

export function bindTables(compilation: Compilation<Nation>): Layout {
  const { memory, manifest } = compilation;
  const root = memory.modelRoot(core.Nation);
  // The start is what every change is measured from, so no statement may move it.
  const bind = (shape: Shape, path: Path, ...starts: string[]): Address =>
    bindRecord(compilation, shape, path, {
      roleOf: (key): Role | undefined => (starts.includes(key) ? ONLY_AT_START : undefined),
    });

  function listOf<S extends Shape>(
    field: "sectors" | "taxes" | "indicators" | "dangers",
    shape: S,
    ids: readonly string[],
    valuesOf: (id: string) => Values<S>,
    domains?: Domains<S>,
  ): Map<string, Fields> {
    const list = memory.state.list(shape, ids.map(valuesOf));
    root.assign(core.Nation, { [field]: list });
    manifest.keep(() =>
      ids.flatMap((id, index) => savedNumbers(`${field}.${id}`, shape, list.item(index, shape.size), domains)),
    );
    return new Map(ids.map((id, index) => [id, fieldsOf(shape, list.item(index, shape.size))]));
  }

  const [accounts, pressures] = [memory.state.record(core.Accounts), memory.state.record(core.Pressures)];
  const layout: Layout = {
    root,
    accounts: fieldsOf(core.Accounts, accounts),
    sectors: listOf(
      "sectors",
      core.Sector,
      SECTORS,
      (id) => ({ rules: bind(core.SectorRules, ["sectors", id], "need", "quality") }),
      // Growth can carry a need past the most that a statement may write.
      { need: AMOUNT },
    ),
    taxes: listOf("taxes", core.Tax, TAXES, (id) => ({ rules: bind(core.TaxRules, ["taxes", id], "rate") })),
    indicators: listOf(
      "indicators",
      core.Indicator,
      INDICATORS,
      (id) => {
        const [low, high] = boundsOf(id);
        return { low, high, rules: bind(core.IndicatorRules, ["indicators", id], "start") };
      },
      { low: DERIVED, high: DERIVED },
    ),
    dangers: listOf("dangers", core.Danger, DANGERS, () => ({})),
  };
  manifest.keep(() => [
    ...savedNumbers("nation", core.Nation, root),
    // Deficits can carry the debt past the most that a statement may write.
    ...savedNumbers("accounts", core.Accounts, accounts, { debt: AMOUNT }),
    ...savedNumbers("pressures", core.Pressures, pressures),
  ]);
  bindWeights(compilation, layout, fieldsOf(core.Pressures, pressures));

  root.assign(core.Nation, {
    accounts,
    pressures,
    decisions: memory.state.list(
      core.NationDecision,
      sortedEntries(compilation.document.decisions).map(([, { sets = {} }]) => ({
        setsBudget: Object.keys(sets).some((path) => path.startsWith("budget.")),
      })),
    ),
    term: bind(core.Term, ["term"], "days"),
    treasury: bind(core.Treasury, ["treasury"], "gdp", "debt"),
    world: bind(core.World, ["world"]),
    quality: bind(core.Quality, ["quality"]),
    dangerRules: bind(core.Dangers, ["dangers"]),
    revolution: bind(core.Revolution, ["dangers", "revolution"]),
    coup: bind(core.Coup, ["dangers", "coup"]),
    impeachment: bind(core.Impeachment, ["dangers", "impeachment"]),
    insolvency: bind(core.Insolvency, ["dangers", "default"]),
    draws: bind(core.Draws, ["draws"]),
    scoring: bind(core.Scoring, ["score"]),
    grades: bind(core.Grades, ["grades"]),
    stream: memory.stream("nation"),
  });
  return layout;
}

/** An indicator reads only the drivers that it has a weight for. */
function bindWeights(
  compilation: Compilation<Nation>,
  { sectors, taxes, indicators }: Layout,
  pressures: Fields,
): void {
  const { document, memory } = compilation;
  const sourceOf = (driver: string): Address =>
    (sectors.get(driver) ?? taxes.get(driver) ?? indicators.get(driver))?.("effect") ?? pressures(driver);

  for (const [id, field] of indicators) {
    const { weights } = document.indicators[id];
    const pathOf = (driver: string): Path => ["indicators", id, "weights", driver];
    const drivers = DRIVERS.filter((driver) => weights[driver] !== undefined || compilation.isDrawn(pathOf(driver)));
    const list = memory.state.list(
      core.Weight,
      drivers.map((driver) => ({ source: sourceOf(driver) })),
    );
    for (const [index, driver] of drivers.entries())
      compilation.slot(pathOf(driver), weights[driver] ?? 0, { address: list.item(index, core.Weight.size) });
    field("value").assign(core.Indicator, { weights: list });

    const share = document.score.weights[id];
    if (share !== undefined) compilation.slot(["score", "weights", id], share, { address: field("score_weight") });
  }
}
