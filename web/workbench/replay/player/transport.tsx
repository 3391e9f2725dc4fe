// The player's controls.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../../../src/page/helpers.ts";
import { grouped } from "../../../../src/page/scenario.ts";
import { type Recording, tickLabel } from "../data/recording.ts";
import { KEY_HELP } from "./keys.ts";
import { Scrubber } from "./scrubber.tsx";
import type { Playback } from "./use-playback.ts";
import "./transport.css";

const ICONS = {
  play: "M4.5 2.5v11l9-5.5z",
  pause: "M3.5 2.5h3.2v11H3.5zM9.3 2.5h3.2v11H9.3z",
  back: "M10 2.6 11.3 3.9 7.2 8l4.1 4.1-1.3 1.3L4.6 8z",
  forward: "M6 2.6 4.7 3.9 8.8 8l-4.1 4.1L6 13.4 11.4 8z",
  previous: "M3 3h2v10H3zM13 3v10L5.5 8z",
  next: "M11 3h2v10h-2zM3 3v10l7.5-5z",
};

export function Transport({ recording, playback }: { recording: Recording; playback: Playback }): JSX.Element {
  const { tick, isPlaying, speed, speeds, step, skip, toggle, setSpeed } = playback;
  const { tickName } = recording.loaded.model;
  const button = (icon: keyof typeof ICONS, label: string, key: string, onClick: () => void): JSX.Element => (
    <button
      type="button"
      class={`button ${onClick === toggle ? "primary" : "quiet"}`}
      aria-label={label}
      title={`${label} (${key})`}
      onClick={onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
  return (
    <div class="card replay-transport">
      <div class="replay-buttons">
        {button("previous", "Previous highlight", "P", () => skip(-1))}
        {button("back", "Step back", "←", () => step(-1))}
        {button(isPlaying ? "pause" : "play", isPlaying ? "Pause" : "Play", "Space", toggle)}
        {button("forward", "Step forward", "→", () => step(1))}
        {button("next", "Next highlight", "N", () => skip(1))}
      </div>
      {/* Room for the longest label, so that the scrubber holds still. */}
      <p class="replay-position" style={{ width: `${tickLabel(recording, recording.lastTick).length + 3}ch` }}>
        <output aria-live={isPlaying ? "off" : "polite"}>{tickLabel(recording, tick)}</output>
        <small>{tick < recording.lastTick ? `${grouped(recording.lastTick - tick)} to go` : "the end"}</small>
      </p>
      <select aria-label="Speed" value={speed} onChange={(event) => setSpeed(Number(event.currentTarget.value))}>
        {speeds.map((option) => (
          <option key={option} value={option}>
            {counted(option, tickName)}/s
          </option>
        ))}
      </select>
      <KeyHelp />
      <Scrubber recording={recording} playback={playback} />
    </div>
  );
}

function KeyHelp(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || !isOpen) return;
    event.preventDefault();
    setOpen(false);
  };
  return (
    <div class="replay-keys">
      <button
        type="button"
        class="button quiet"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        onBlur={() => setOpen(false)}
        onKeyDown={closeOnEscape}
      >
        Keys
      </button>
      <dl class="card" hidden={!isOpen}>
        {KEY_HELP.map(([keys, action]) => (
          <div key={action}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{action}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
