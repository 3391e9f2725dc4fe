// Converts a scenario in Faultline's core format. docs/importing.md says how each part maps.
import { MAX_FACTIONS } from "../../../generated/layout.ts";
import { FORMAT } from "../../../rules/schema.ts";
import { type Path, type Table, valueAt } from "../../../scenario/data.ts";
import { grouped, LIMITS } from "../../../scenario/limits.ts";
import type { Finding } from "../../../scenario/problem.ts";
import { keyText } from "../../../scenario/syntaxes/toml.ts";
import { Conversion } from "./conversion.ts";
import { isDecisive } from "./decisive.ts";
import { convertEvents } from "./events.ts";
import { convertFactions } from "./factions.ts";
import { convertMap } from "./map.ts";
import { convertPolitics } from "./politics.ts";
import { faultlineSchema, SCHEMA_VERSION } from "./schema.ts";
import { convertSimulation } from "./simulation.ts";
import { childrenOf, type Drop, Source } from "./source.ts";
import { summarise } from "./summary.ts";
import { convertTechnology } from "./technology.ts";
import { comment, paragraph, sectionText } from "./toml.ts";
import { convertVictory } from "./victory.ts";

export interface Imported {
  toml: string;
  /** By path in the input. */
  dropped: { path: string; reason: string }[];
  /** Those of them that can decide the war. */
  decisive: { path: string; reason: string }[];
  /** Victories that cannot be reached. */
  warnings: string[];
  /** By path in the output. */
  changed: { path: string; message: string }[];
  /** All of these, as lines that are safe to print. */
  summary: string[];
}

const SIZES: [path: Path, most: number][] = [
  [["factions"], MAX_FACTIONS],
  [["map", "regions"], LIMITS.pieces],
  [["map", "infrastructure"], LIMITS.pieces],
  [["technology"], LIMITS.types],
];

export function importFaultline(data: Table): Imported | { findings: Finding[] } {
  const refusals = refusalsOf(data);
  if (refusals.length > 0) return { findings: refusals };

  const source = new Source(data);
  const input = source.open(faultlineSchema);
  if (!input) return source;
  const from = new Conversion(source, input);
  from.draft.put([], { format: FORMAT, model: "conflict", name: input.meta.name });
  convertSimulation(from);
  convertMap(from);
  convertTechnology(from);
  convertFactions(from, convertVictory(from));
  convertPolitics(from);
  convertEvents(from);
  return source.findings.length > 0 ? source : written(from, data);
}

/** What makes every other complaint pointless. */
function refusalsOf(data: Table): Finding[] {
  const ours = ["model", "format", "extends"].find((key) => Object.hasOwn(data, key));
  if (data.map === undefined && ours) {
    return [{ path: [ours], atKey: true, message: "this is a Tickwright scenario already, so it needs no import" }];
  }
  if (data.map === undefined && data.factions === undefined) {
    return [{ path: [], message: "this is not a Faultline scenario, which would have [map] and [factions]" }];
  }
  const path = ["meta", "schema_version"];
  const version = valueAt(data, path);
  if (typeof version === "number" && version > SCHEMA_VERSION) {
    return [{ path, message: `version ${version} is newer than Tickwright can import, which is ${SCHEMA_VERSION}` }];
  }
  return SIZES.filter(([table, most]) => childrenOf(valueAt(data, table)).length > most).map(([table, most]) => ({
    path: table,
    atKey: true,
    message: `a conflict may have at most ${grouped(most)} of these`,
  }));
}

function written({ source, input, draft, warnings }: Conversion, data: Table): Imported {
  const { description, author, schema_version: version = SCHEMA_VERSION } = input.meta;
  const origin = `Imported from a Faultline scenario (schema ${version})${author ? ` by ${author}` : ""}. Its outcomes may differ.`;
  const dropped = source.dropped();
  const decisive = dropped.filter((drop) => isDecisive(drop, data));
  const summary = summarise(data, { warnings, dropped, decisive, changes: draft.changes });
  const listed = ({ path, reason }: Drop): Imported["dropped"][number] => ({ path: keyText(path), reason });
  const header = [paragraph(description), paragraph(origin), summary].filter((lines) => lines.length > 0);
  const head = comment(header.flatMap((lines) => ["", ...lines]).slice(1)).join("\n");
  return {
    toml: `${[head, ...draft.sections().map(sectionText)].join("\n\n")}\n`,
    dropped: dropped.map(listed),
    decisive: decisive.map(listed),
    warnings,
    changed: draft.changes.map(({ path, message }) => ({ path: keyText(path), message })),
    summary,
  };
}
