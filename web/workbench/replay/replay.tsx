// One run of a batch, traced in the page and played back.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { ReplayEvent } from "../../../src/page/replay.ts";
import type { Loaded } from "../../../src/page/scenario.ts";
import { useAnswer } from "../hooks.ts";
import { lazily } from "../widgets/lazily.tsx";
import type { Recording } from "./data/recording.ts";
import { type Asking, USUAL_FORKS, withTurns } from "./odds/asking.ts";
import { Ending, ReplayFrame, traceWithView } from "./player/frame.tsx";
import { Player } from "./player/player.tsx";
import { usePlayback } from "./player/use-playback.ts";

const OddsPanel = lazily("the odds", async () => (await import("./odds/odds.tsx")).OddsPanel);

export interface ReplayProps extends Asking {
  loaded: Loaded;
  seed: string;
  run: number;
  onClose(): void;
}

export function Replay({ loaded, seed, run, asked, onAsk, onClose }: ReplayProps): JSX.Element {
  const answer = useAnswer((signal) => traceWithView(loaded, seed, run, signal), [loaded, seed, run]);
  // After an edit the old picture stays until the new one is ready; another run's would mislead.
  const shown = answer.value?.recording.run === run ? answer.value : undefined;
  const [turns, setTurns] = useState<{ of?: Recording; events: readonly ReplayEvent[] }>({ events: [] });
  const told = useMemo(
    () => shown && withTurns(shown, turns.of === shown.recording ? turns.events : []),
    [shown, turns],
  );
  const playback = usePlayback({ ...told, run });

  const hasOdds = asked.odds !== undefined;
  const toggle = (): void => onAsk({ odds: hasOdds ? undefined : USUAL_FORKS, at: undefined, "what-if": undefined });
  const tools = (
    <button
      type="button"
      class="button"
      title="Each ending's chance along this run"
      aria-expanded={hasOdds}
      onClick={toggle}
    >
      {hasOdds ? "Hide odds" : "Show odds"}
    </button>
  );
  const summary = shown && <Ending recording={shown.recording} />;
  return (
    <ReplayFrame label="Replay" {...{ run, seed, answer, playback, summary, tools, onClose }}>
      {shown && told && (
        <Player {...shown} told={told} playback={playback}>
          {hasOdds && (
            <OddsPanel
              {...{ recording: shown.recording, tick: playback.tick, onSeek: playback.seek, asked, onAsk }}
              textOf={shown.view.textOf}
              onTurns={(events) => setTurns({ of: shown.recording, events })}
            />
          )}
        </Player>
      )}
    </ReplayFrame>
  );
}
