// The run as sentences, following the position.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { blame } from "../../../../src/analysis/replay/page.ts";
import { capitalised } from "../../../../src/page/helpers.ts";
import type { EventCause, ReplayEvent } from "../../../../src/page/replay.ts";
import { grouped } from "../../../../src/page/scenario.ts";
import { useChoice } from "../choices.ts";
import { countUntil, isChange, START } from "../data/recording.ts";
import { shortName } from "../data/values.ts";
import type { Highlight } from "../marks.ts";
import { ChangeRow } from "../parts/change-row.tsx";
import { Glyph } from "../parts/glyph.tsx";
import { LongList, stateByTick } from "../parts/long-list.tsx";
import { Panel } from "../parts/panel.tsx";
import type { Mark, Moment, View } from "../view.ts";
import "./log.css";

const DETAILS = { highlights: "Highlights", story: "Story", routine: "With routine", changes: "Every change" };

type LogProps = Moment & Pick<View, "markOf" | "textOf"> & { highlights: readonly Highlight[] };

export function Log({ recording, tick, onSeek, highlights, markOf, textOf }: LogProps): JSX.Element {
  const [choice, setChoice] = useChoice("log");
  const story = useMemo(() => recording.story.filter(({ routine }) => !routine), [recording]);
  const details = Object.entries(DETAILS).filter(([id]) => id !== "routine" || story.length < recording.story.length);
  // Where nothing happens but the ending, the changes are the story.
  const detail = details.find(([id]) => id === choice)?.[0] ?? (story.length > 1 ? "story" : "changes");
  const entries = useMemo(() => {
    if (detail === "highlights") return highlights.map(({ event }) => event);
    if (detail === "story") return story;
    return detail === "routine" ? recording.story : recording.trace.events;
  }, [recording, highlights, detail]);

  const tools = (
    <select aria-label="Detail" value={detail} onChange={(event) => setChoice(event.currentTarget.value)}>
      {details.map(([id, title]) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </select>
  );
  return (
    <Panel title="Log" tools={tools} class="replay-log">
      {entries.length === 0 ? (
        <p class="replay-empty">Nothing stands out in this run.</p>
      ) : (
        <LongList
          label="Events"
          items={entries}
          follow={countUntil(entries, tick) - 1}
          stateOf={(event) => stateByTick(event.tick, tick)}
          onPick={(event) => onSeek(event.tick)}
        >
          {(event, index) => (
            <>
              <Tick recording={recording} tick={event.tick} isRepeated={entries[index - 1]?.tick === event.tick} />
              <Entry event={event} mark={markOf(event)} text={textOf?.(event, recording) ?? event.text} />
            </>
          )}
        </LongList>
      )}
    </Panel>
  );
}

function Tick({ recording, tick, isRepeated }: Omit<Moment, "onSeek"> & { isRepeated: boolean }): JSX.Element {
  const unit = `${capitalised(recording.loaded.model.tickName)} `;
  const room = { "--unit": `${unit.length}ch`, "--digits": `${grouped(recording.lastTick).length + 1}ch` };
  return (
    <span class="replay-log-tick" style={room} data-repeated={isRepeated}>
      {tick !== START && <span>{unit}</span>}
      {tick === START ? "Start" : grouped(tick)}
    </span>
  );
}

function Entry({ event, mark, text }: { event: ReplayEvent; mark?: Mark; text: string }): JSX.Element {
  if (isChange(event)) return <ChangeRow change={event} lead={shortName(event.name)} />;
  const cause = event.cause as EventCause | null | undefined;
  return (
    <>
      {mark && <Glyph {...mark} />}
      <p>
        {text}
        {cause && <code>{blame(cause)}</code>}
      </p>
    </>
  );
}
