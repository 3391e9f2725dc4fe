import type { ComponentChildren, JSX } from "preact";
import "./parts.css";

export interface PanelProps {
  title: string;
  /** Controls that stand beside the title. */
  tools?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Panel({ title, tools, class: own = "", children }: PanelProps): JSX.Element {
  return (
    <section class={`card replay-panel ${own}`} aria-label={title}>
      <div class="replay-panel-head">
        <h3 class="card-title">{title}</h3>
        {tools}
      </div>
      {children}
    </section>
  );
}
