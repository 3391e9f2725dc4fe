// One run of a comparison on both of its sides, under one set of controls.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Loaded } from "../../../../src/page/scenario.ts";
import { useAnswer } from "../../hooks.ts";
import { WhichReplay } from "../choices.ts";
import { tickLabel } from "../data/recording.ts";
import { shortName } from "../data/values.ts";
import { highlightsOf } from "../marks.ts";
import { Unhurried } from "../parts/unhurried.tsx";
import { Ending, ReplayFrame, type Traced, traceWithView } from "../player/frame.tsx";
import { Log } from "../player/log.tsx";
import { Fault } from "../player/outcome.tsx";
import { Transport } from "../player/transport.tsx";
import { type Playback, usePlayback } from "../player/use-playback.ts";
import { Contrast } from "./contrast.tsx";
import { partingOf } from "./parting.ts";
import "./pair.css";

interface PairProps {
  sides: readonly [Loaded, Loaded];
  seed: string;
  run: number;
  onClose(): void;
}

export function Pair(props: PairProps): JSX.Element {
  return (
    <WhichReplay.Provider value="pair">
      <PairPlayer {...props} />
    </WhichReplay.Provider>
  );
}

function PairPlayer({ sides, seed, run, onClose }: PairProps): JSX.Element {
  const answer = useAnswer(
    (signal) => Promise.all(sides.map((loaded) => traceWithView(loaded, seed, run, signal))),
    [sides, seed, run],
  );
  const shown = answer.value?.[0].recording.run === run ? answer.value : undefined;
  const longer = shown?.reduce((a, b) => (b.recording.lastTick > a.recording.lastTick ? b : a));
  const playback = usePlayback({ ...longer, run });
  const recordings = useMemo(() => shown?.map(({ recording }) => recording), [shown]);
  const parting = useMemo(() => recordings && partingOf(recordings), [recordings]);
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => void root.current?.scrollIntoView(), [run, longer === undefined]);

  const summary =
    longer &&
    (parting === undefined ? (
      "The stories never part"
    ) : (
      <>
        The stories part at{" "}
        <button type="button" class="replay-link" onClick={() => playback.seek(parting.tick)}>
          {tickLabel(longer.recording, parting.tick).toLowerCase()}
        </button>
        {parting.name !== undefined && `, in ${shortName(parting.name)}`}
      </>
    ));
  return (
    <div ref={root} class="pair">
      <ReplayFrame label="Side by side" {...{ run, seed, answer, playback, summary, onClose }}>
        {shown && longer && recordings && (
          <>
            <Transport recording={longer.recording} playback={playback} />
            <Contrast
              recordings={recordings}
              recording={longer.recording}
              tick={playback.tick}
              onSeek={playback.seek}
            />
            <div class="pair-sides">
              {shown.map((side, index) => (
                <Side key={index} name={"AB"[index]} {...side} playback={playback} />
              ))}
            </div>
          </>
        )}
      </ReplayFrame>
    </div>
  );
}

/** The side that ends first stays on its last tick. */
function Side({ name, recording, view, playback }: Traced & { name: string; playback: Playback }): JSX.Element {
  const moment = { recording, tick: Math.min(playback.tick, recording.lastTick), onSeek: playback.seek };
  const highlights = useMemo(() => highlightsOf(recording.story, view.markOf), [recording, view]);
  return (
    <section class="replay pair-side" aria-label={`Side ${name}`}>
      <div class="replay-head">
        <h3>{name}</h3>
        <p>
          <Ending recording={recording} />
        </p>
      </div>
      {recording.trace.error && <Fault error={recording.trace.error} />}
      <div class="replay-body">
        <div class="replay-picture">
          <view.Picture {...moment} />
        </div>
        <Unhurried {...moment}>{(held) => <Log {...held} highlights={highlights} markOf={view.markOf} />}</Unhurried>
      </div>
    </section>
  );
}
