import type { JSX } from "preact";
import { useState } from "preact/hooks";
import logo from "../icon.svg";
import { Dialog } from "./dialog.tsx";
import { FileButton } from "./file-button.tsx";
import { Icon } from "./icon.tsx";
import { lazily } from "./lazily.tsx";
import { ThemeToggle } from "./theme-toggle.tsx";

const DIALOGS = {
  Scenarios: lazily("the scenarios", async () => (await import("../dialogs/gallery.tsx")).Gallery),
  Download: lazily("the files", async () => (await import("../dialogs/download.tsx")).Download),
  Share: lazily("the link", async () => (await import("../dialogs/share.tsx")).Share),
};

export function Header(): JSX.Element {
  const [title, setTitle] = useState<keyof typeof DIALOGS>();
  const Contents = title && DIALOGS[title];
  return (
    <header class="bar">
      <h1>
        <img src={logo} alt="" width="22" height="22" />
        <span class="wide-only">Tickwright</span>
      </h1>
      <button type="button" class="button" onClick={() => setTitle("Scenarios")}>
        <Icon name="scenarios" /> Scenarios
      </button>
      <FileButton class="button quiet">
        <Icon name="open" /> <span class="wide-only">Open</span>
      </FileButton>
      <button type="button" class="button quiet" onClick={() => setTitle("Download")}>
        <Icon name="download" /> <span class="wide-only">Download</span>
      </button>
      <p class="bar-motto">A what-if lab for tick-based games</p>
      <ThemeToggle />
      <button type="button" class="button primary" onClick={() => setTitle("Share")}>
        <Icon name="link" /> <span class="wide-only">Share</span>
      </button>
      {Contents && (
        <Dialog title={title} onClosed={() => setTitle(undefined)}>
          {(close) => <Contents close={close} />}
        </Dialog>
      )}
    </header>
  );
}
