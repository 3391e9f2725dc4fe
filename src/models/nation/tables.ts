// Lays the nation's tables out as the core's records.

import { block, constant, load, math, read, store } from "../../compiler/ir/build.ts";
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
  const root = memory.modelRoot({ ...core.Nation, size: core.NationPlace.End });
  // The start is what every change is measured from, so no statement may move it.
  const bind = (shape: Shape, path: Path, starts: string[] = [], at?: Address): Address =>
    bindRecord(compilation, shape, path, {
      at,
      roleOf: (key): Role | undefined => (starts.includes(key) ? ONLY_AT_START : undefined),
    });
  const place = core.NationPlace;
  const lane = (offset: number, shape: Shape, index: number): Address =>
    root.plus(offset + (index >> 1) * shape.size + 8 * (index & 1));

  function named<S extends Shape>(
    table: string,
    shape: S,
    ids: readonly string[],
    recordOf: (id: string, index: number) => Address,
    domains?: Domains<S>,
  ): Map<string, Fields> {
    const records = ids.map(recordOf);
    manifest.keep(() => ids.flatMap((id, index) => savedNumbers(`${table}.${id}`, shape, records[index], domains)));
    return new Map(ids.map((id, index) => [id, fieldsOf(shape, records[index])]));
  }

  const taxes = memory.state.emptyList(TAXES.length, core.Tax.size);
  const dangers = memory.state.emptyList(DANGERS.length, core.Danger.size);
  const [accounts, pressures] = [memory.state.record(core.Accounts), memory.state.record(core.Pressures)];
  const layout: Layout = {
    root,
    accounts: fieldsOf(core.Accounts, accounts),
    sectors: named(
      "sectors",
      core.Sectors,
      SECTORS,
      (id, index) => {
        bind(core.SectorRules, ["sectors", id], ["need", "quality"], lane(place.SectorRules, core.SectorRules, index));
        return lane(place.Sectors, core.Sectors, index);
      },
      // Growth can carry a need past the most that a statement may write.
      { need: AMOUNT },
    ),
    taxes: named("taxes", core.Tax, TAXES, (id, index) =>
      taxes.item(index, core.Tax.size).assign(core.Tax, { rules: bind(core.TaxRules, ["taxes", id], ["rate"]) }),
    ),
    indicators: named(
      "indicators",
      core.Indicators,
      INDICATORS,
      (id, index) => {
        const [low, high] = boundsOf(id);
        bind(
          core.IndicatorRules,
          ["indicators", id],
          ["start"],
          lane(place.IndicatorRules, core.IndicatorRules, index),
        );
        return lane(place.Indicators, core.Indicators, index).assign(core.Indicators, { low, high });
      },
      { low: DERIVED, high: DERIVED },
    ),
    dangers: named("dangers", core.Danger, DANGERS, (_, index) => dangers.item(index, core.Danger.size)),
  };
  // The spare lane must not divide by zero.
  lane(place.SectorRules, core.SectorRules, SECTORS.length).assign(core.SectorRules, { days: 1 });
  manifest.keep(() => [
    ...savedNumbers("nation", core.Nation, root),
    // Deficits can carry the debt past the most that a statement may write.
    ...savedNumbers("accounts", core.Accounts, accounts, { debt: AMOUNT }),
    ...savedNumbers("pressures", core.Pressures, pressures),
  ]);

  root.assign(core.Nation, {
    accounts,
    pressures,
    taxes,
    dangers,
    ...bindWeights(compilation, layout, fieldsOf(core.Pressures, pressures)),
    decisions: memory.state.list(
      core.NationDecision,
      sortedEntries(compilation.document.decisions).map(([, { sets = {} }]) => ({
        setsBudget: Object.keys(sets).some((path) => path.startsWith("budget.")),
      })),
    ),
    term: bind(core.Term, ["term"], ["days"]),
    treasury: bind(core.Treasury, ["treasury"], ["gdp", "debt"]),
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

/** An indicator reads only the drivers that it has a weight for, so their sums are compiled. */
function bindWeights(
  compilation: Compilation<Nation>,
  { sectors, taxes, indicators }: Layout,
  pressures: Fields,
): Values<typeof core.Nation> {
  const { document, memory } = compilation;
  const sourceOf = (driver: string): Address =>
    (sectors.get(driver) ?? taxes.get(driver) ?? indicators.get(driver))?.("effect") ?? pressures(driver);

  const pulls = memory.tables.emptyList(indicators.size);
  const sums = [...indicators].map(([id, field], index) => {
    const { weights } = document.indicators[id];
    const pathOf = (driver: string): Path => ["indicators", id, "weights", driver];
    const drivers = DRIVERS.filter((driver) => weights[driver] !== undefined || compilation.isDrawn(pathOf(driver)));
    const terms = drivers.map((driver) =>
      math("*", read(compilation.slot(pathOf(driver), weights[driver] ?? 0)), load(sourceOf(driver))),
    );

    const share = document.score.weights[id];
    if (share !== undefined) compilation.slot(["score", "weights", id], share, { address: field("score_weight") });
    return store(pulls.item(index), terms.length > 0 ? math("+", constant(0), ...terms) : constant(0));
  });
  return { pulls, weighDrivers: compilation.define({ path: ["indicators"] }, () => block(sums)) };
}
