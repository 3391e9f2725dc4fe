import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { Panel } from "../panel/panel.tsx";
import { loaded } from "../state/loading.ts";
import { DropZone } from "./drop-zone.tsx";
import { Header } from "./header.tsx";
import { Notices } from "./notices.tsx";
import { Stage } from "./stage.tsx";
import "./app.css";

export function App(): JSX.Element {
  useSignalEffect(() => {
    document.title = loaded.value ? `${loaded.value.name} · Tickwright` : "Tickwright";
  });
  return (
    <div class="app">
      <Header />
      <Panel />
      <main class="stage">
        <Notices />
        <Stage />
      </main>
      <DropZone />
    </div>
  );
}
