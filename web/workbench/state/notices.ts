// Messages for the user. Each topic has at most one, so a new message replaces a stale one.
import { signal } from "@preact/signals";
import { InputError } from "../../../src/page/scenario.ts";

export type Topic = "address" | "link" | "draft" | "storage" | "disk" | "unreadable" | "action";

export interface Notice {
  topic: Topic;
  tone: "info" | "warning" | "error";
  text: string;
  action?: { label: string; run(): void };
}

export const notices = signal<readonly Notice[]>([]);

export function dismiss(...topics: Topic[]): void {
  const others = notices.peek().filter(({ topic }) => !topics.includes(topic));
  if (others.length < notices.peek().length) notices.value = others;
}

export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter(({ topic }) => topic !== notice.topic), notice];
}

/** Anything but bad input is a fault of the page or of the network, and is logged as well. */
export function messageOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  console.error(error);
  return `${error instanceof Error ? error.message : error}. Reloading the page may help.`;
}

/** For `catch`: reports the failure under a heading such as "Nothing was opened". */
export function reportAs(heading: string, topic: Topic = "action"): (error: unknown) => void {
  return (error) => notify({ topic, tone: "error", text: `${heading}: ${messageOf(error)}` });
}
