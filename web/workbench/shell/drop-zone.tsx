import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { takeFiles } from "../state/edits.ts";

/** Covers the page while files are dragged over it. */
export function DropZone(): JSX.Element | null {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const onFiles = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void =>
      // Captured, so that the editor does not paste a dropped file's text.
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          event.stopPropagation();
          handle(event);
        },
        { capture: true, signal: stop.signal },
      );
    onFiles("dragover", () => setOver(true));
    onFiles("dragleave", (event) => setOver(event.relatedTarget !== null));
    onFiles("drop", (event) => {
      setOver(false);
      takeFiles([...(event.dataTransfer?.files ?? [])]);
    });
    return () => stop.abort();
  }, []);

  if (!isOver) return null;
  return (
    <div class="drop-zone">
      <h2>Drop to open</h2>
      <p>A TOML, JSON or YAML scenario, with any files and sheets that it reads, or an overlay</p>
    </div>
  );
}
