import { lengthHistograms } from "../../batch/histograms.ts";
import { own } from "../../common/collections.ts";
import { figuresOfSpread } from "../digits.ts";
import { capitalised, counted } from "../layout.ts";
import type { Chart, Subject } from "./chart.ts";
import { endingsOf } from "./endings.ts";
import { type Distribution, drawHistograms, type Strip } from "./histograms.ts";
import { occurs } from "./shares.ts";
import { cutNote, sentences, signed, spanText } from "./text.ts";

/** Draws the `most` commonest endings. `count` is how many occurred. */
export function lengthsChart(subject: Subject, most: number): Chart & { count: number } {
  const { survey, pinned } = subject;
  const { tickName } = survey.loaded.model;
  const endings = endingsOf(subject).filter(occurs);
  const sides = pinned ? [survey, pinned] : [survey];

  return {
    id: "lengths",
    title: `${capitalised(tickName)}s until each ending`,
    count: endings.length,
    note: sentences(
      endings.length > 1 ? "Each ending has its own height scale, so a rare one shows too." : "How long runs last.",
      cutNote(most, endings.length),
    ),
    draw(canvas) {
      const { counts, ...binning } = lengthHistograms(
        endings.flatMap(({ id }) => sides.map(({ loaded, lengths }) => lengths[loaded.compiled.endings.indexOf(id)])),
      );
      const strips = endings.slice(0, most).map(({ id, colour }, row): Strip => {
        const [now, was] = sides.map(({ result }, side): Distribution | undefined => {
          const stats = own(result.endings, id)?.ticks;
          return stats ? { counts: counts[row * sides.length + side], runs: result.runs, stats } : undefined;
        });
        const describe: Strip["describe"] = (span) => ({
          name: `${id} after ${span.to - span.from === 1 ? counted(span.from, tickName) : `${spanText(span, true)} ${tickName}s`}`,
          selection: { type: "length", ending: id, span },
        });
        return { label: id, summary: summaryOf(now, was), colour, now, was, describe };
      });
      const barHeight = Math.max(26, Math.round(150 / strips.length) - 10);
      const isCompared = pinned !== undefined;
      return drawHistograms(canvas, { ...binning, strips, barHeight, isCompared });
    },
  };
}

function summaryOf(now?: Distribution, was?: Distribution): string {
  if (!now) return "pinned only";
  const { n, p50 } = now.stats;
  return `${counted(n, "run")}, median ${figuresOfSpread(now.stats)(p50)}${was ? ` (${signed(p50 - was.stats.p50)})` : ""}`;
}
