import type { JSX } from "preact";
import { useState } from "preact/hooks";
import logo from "../icon.svg";
import { shown } from "../state/loading.ts";
import { Dialog } from "../widgets/dialog.tsx";
import { FileButton } from "../widgets/file-button.tsx";
import { Icon } from "../widgets/icon.tsx";
import { lazily } from "../widgets/lazily.tsx";
import { ThemeToggle } from "./theme-toggle.tsx";
import "./header.css";

const DIALOGS = {
  Scenarios: lazily("the scenarios", async () => (await import("../dialogs/gallery.tsx")).Gallery),
  Download: lazily("the files", async () => (await import("../dialogs/download.tsx")).Download),
  Share: lazily("the link", async () => (await import("../dialogs/share.tsx")).Share),
};

/** A replay pushes the results' heading out of sight, so the bar names the scenario instead. */
function Caption(): JSX.Element {
  const name = shown.value?.run === undefined ? undefined : shown.value.loaded.name;
  return <p class="bar-caption">{name ?? "A what-if lab for tick-based games"}</p>;
}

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
      <Caption />
      <a class="button quiet bar-desk" href="./desk/" title="A game on the nation model">
        Play The Desk
      </a>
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
