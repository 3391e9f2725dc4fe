// The choices of the tick on show, each with a bar for what its open options were thought to be worth.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { counted, figure } from "../../../../src/page/helpers.ts";
import type { ReplayEvent, WeighedOption } from "../../../../src/page/replay.ts";
import { countUntil, during, tickLabel } from "../data/recording.ts";
import type { Moment } from "../view.ts";
import { Panel } from "./panel.tsx";
import "./options.css";

type Choice = ReplayEvent & { id: string; player: string; option: string; options: WeighedOption[]; cost?: number };

const MAX_CHOICES = 24;
const MAX_OPTIONS = 8;

export function Options({ recording, tick }: Moment): JSX.Element | null {
  const all = useMemo(() => recording.story.filter((event): event is Choice => event.type === "choice"), [recording]);
  if (all.length === 0) return null;
  // Between choices the last ones stay, so that the page holds still.
  const latest = all[countUntil(all, tick) - 1];
  const shown = latest ? during(all, latest.tick) : [];
  return (
    <Panel title="Choices" tools={latest && <span class="muted">{tickLabel(recording, latest.tick)}</span>}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div class="replay-options" tabIndex={0}>
        {!latest && <p class="replay-empty">Nobody has chosen yet.</p>}
        {shown.slice(0, MAX_CHOICES).map((choice, index) => (
          <Weighing key={index} choice={choice} />
        ))}
        {shown.length > MAX_CHOICES && <p class="muted">The log has {counted(shown.length - MAX_CHOICES, "other")}.</p>}
      </div>
    </Panel>
  );
}

function Weighing({ choice: { id, player, option: taken, options, cost } }: { choice: Choice }): JSX.Element {
  const [{ goal, rollouts }] = options;
  const measure = goal === undefined ? "Score" : rollouts === undefined ? "Exact goal" : "Estimated goal";
  const worthOf = (option: WeighedOption): number | null => (goal === undefined ? option.score : (option.goal ?? null));
  const ranked = options.toSorted((a, b) => (worthOf(b) ?? -Infinity) - (worthOf(a) ?? -Infinity) || 0);
  const shown = ranked.filter((option, place) => place < MAX_OPTIONS || option.id === taken);
  const worths = shown.map((option) => worthOf(option) ?? 0);
  const [least, most] = [Math.min(0, ...worths), Math.max(0, ...worths)];
  const across = (size: number): string => `${(100 * size) / (most - least || 1)}%`;
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">{player === "world" ? id : `${player}: ${id}`}</th>
          <th scope="col" colSpan={2}>
            {measure}
          </th>
        </tr>
      </thead>
      <tbody>
        {shown.map((option, place) => (
          <tr key={option.id} data-taken={option.id === taken} title={noteOf(option)}>
            <th scope="row">
              {option.label}
              {option.id === taken && <span class="visually-hidden"> (taken)</span>}
            </th>
            <td>
              <i
                style={{
                  marginLeft: across(Math.min(0, worths[place]) - least),
                  width: across(Math.abs(worths[place])),
                }}
              />
            </td>
            <td>{worthOf(option) === null ? "–" : figure(worths[place])}</td>
          </tr>
        ))}
        {!!cost && (
          <tr>
            <td colSpan={3}>That costs {figure(cost)}.</td>
          </tr>
        )}
        {ranked.length > shown.length && (
          <tr>
            <td colSpan={3}>and {ranked.length - shown.length} more</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

function noteOf({ rollouts, failures, score }: WeighedOption): string | undefined {
  if (rollouts === undefined) return undefined;
  const failed = failures ? `, of which ${failures} failed` : "";
  return `${counted(rollouts, "rollout")}${failed}${score === null ? "" : `; score ${figure(score)}`}`;
}
