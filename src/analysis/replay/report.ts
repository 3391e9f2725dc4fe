import { naturalEntries } from "../../common/natural-order.ts";
import { nameIn } from "../../compiler/ir/lists.ts";
import type { NameList } from "../../compiler/ir/symbols.ts";
import type { EventCause } from "../../engine/events.ts";
import type { ReplayEvent } from "../../engine/replay.ts";
import { exactFigure } from "../../report/digits.ts";
import { describeRunError } from "../../report/errors.ts";
import { capitalised, counted, filled, type Paint, sections, wrapped } from "../../report/layout.ts";
import type { Passage } from "../../rules/model.ts";
import { printable } from "../../scenario/problem.ts";
import { blame } from "./blame.ts";
import { mapSections, pilePassages } from "./board-report.ts";
import { oddsSections, turningPassages } from "./odds-report.ts";
import type { Replay } from "./replay.ts";

export interface ReplayReportOptions {
  paint: Paint;
  tickName: string;
  why?: string;
  /** The metrics and inputs whose numbers stand for names. */
  lists?: ReadonlyMap<string, NameList>;
  /** The model's own telling, in place of the events. */
  passages?: readonly Passage[];
}

const CHANGE_WIDTH = 40;

export function replayReport(replay: Replay, options: ReplayReportOptions): string {
  const { paint, tickName, lists } = options;
  const { scenario, run, seed, ending, frames, error, omittedChanges } = replay;
  const values = (heading: string, all: Record<string, number | null>): string => {
    const items = naturalEntries(all).map(([name, value]) => {
      const list = lists?.get(name);
      return `${name} ${value === null ? "missing" : list ? printable(`${nameIn(list, value)}`) : exactFigure(value)}`;
    });
    return items.length > 0 ? `${paint.bold(heading)}\n${wrapped(items)}` : "";
  };
  return sections(
    `${paint.bold(printable(scenario.name))}: run ${run}, seed ${printable(seed)}`,
    values("Uncertain inputs", replay.inputs),
    story(replay, options),
    ...(options.why === undefined ? [] : mapSections(replay, options.why, labelFor(tickName), paint)),
    omittedChanges > 0 &&
      paint.yellow(`${counted(omittedChanges, "later change")} did not fit; follow one value with --why.`),
    error
      ? paint.red(describeRunError(error))
      : values(`Ended in ${ending} after ${counted(frames.length, tickName)}`, replay.metrics),
    ...oddsSections(replay, options),
  );
}

const labelFor =
  (tickName: string) =>
  (tick: number): string =>
    tick < 0 ? "Start" : `${capitalised(tickName)} ${tick}`;

/** A model's own changes come every tick and would drown the story, so they appear only under `--why`. */
function story(replay: Replay, { paint, tickName, why, passages }: ReplayReportOptions): string {
  const { events, frames, odds } = replay;
  const isTold = (event: ReplayEvent): boolean =>
    why === undefined
      ? !event.routine && (event.cause as EventCause | undefined)?.type !== "phase"
      : event.type === "change" || event.type === "move";
  const label = labelFor(tickName);
  const margin = Math.max(label(-1).length, label(frames.length).length) + 2;
  const happened = (passages ?? events).filter(isTold);
  if (happened.length === 0) return `Nothing changed ${printable(why ?? "")} in this run.`;
  const told = [
    ...happened.filter(({ type }) => type !== "ending"),
    ...pilePassages(replay, why),
    ...happened.filter(({ type }) => type === "ending"),
    ...turningPassages(odds, tickName),
  ].sort((a, b) => a.tick - b.tick);

  return told
    .map((event, index) => {
      if (event.type === "heading") return `${index > 0 ? "\n" : ""}${paint.bold(event.text)}`;
      const isSameTick = event.tick === told[index - 1]?.tick && told[index - 1].type !== "heading";
      const lines = passages ? paragraph(event, paint, margin) : [sentence(event, paint)];
      return paint.dim((isSameTick ? "" : label(event.tick)).padEnd(margin)) + lines.join("\n".padEnd(margin + 1));
    })
    .join("\n");
}

function paragraph(passage: Passage, paint: Paint, margin: number): string[] {
  if (passage.cause || passage.type === "ending" || passage.type === "turn") return [sentence(passage, paint)];
  const notes = filled((passage.notes ?? []).map(printable), "; ", margin + 2);
  return [...filled(printable(passage.text).split(" "), " ", margin), ...notes.map((line) => paint.dim(`  ${line}`))];
}

function sentence(event: ReplayEvent, paint: Paint): string {
  const text = printable(event.text);
  const cause = event.cause as EventCause | null | undefined;
  if (event.type === "ending") return paint.bold(text);
  if (event.type === "turn") return paint.cyan(text);
  if (event.type === "pile") return paint.dim(`  ${text}`);
  if (!cause) return text;
  if (event.type !== "change" && event.type !== "move") return `${text} ${paint.dim(`(${blame(cause)})`)}`;
  return `  ${text.replace(/^entities\./, "").padEnd(CHANGE_WIDTH)}  ${paint.dim(blame(cause))}`;
}
