import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Recording } from "../data/recording.ts";
import { Options } from "../parts/options.tsx";
import { Unhurried } from "../parts/unhurried.tsx";
import type { Moment, View } from "../view.ts";
import type { Traced } from "./frame.tsx";
import { Log } from "./log.tsx";
import { Fault, Outcome } from "./outcome.tsx";
import { Transport } from "./transport.tsx";
import type { Playback } from "./use-playback.ts";

interface PlayerProps {
  recording: Recording;
  view: View;
  playback: Playback;
  /** The same, with whatever the log has to add. */
  told: Traced;
  /** They stand under the controls. */
  children?: ComponentChildren;
}

export function Player({ recording, view, playback, told, children }: PlayerProps): JSX.Element {
  const moment: Moment = { recording, tick: playback.tick, onSeek: playback.seek };
  const outcome = useMemo(() => <Outcome recording={recording} />, [recording]);
  return (
    <>
      {recording.trace.error && <Fault error={recording.trace.error} />}
      <Transport recording={recording} playback={playback} />
      {children}
      <div class="replay-body">
        <div class="replay-picture">
          <Options {...moment} />
          <view.Picture {...moment} />
        </div>
        <Unhurried {...moment} recording={told.recording}>
          {(shown) => (
            <Log {...shown} highlights={playback.highlights} markOf={told.view.markOf} textOf={view.textOf} />
          )}
        </Unhurried>
        {outcome}
      </div>
    </>
  );
}
