// What `tickwright ui` tells the page about a scenario on disk.

export interface Snapshot {
  /** Tells this scenario from another of the same name, without giving its path away. */
  id: string;
  /** A preset's name, or a key of `files`. */
  main: string;
  /** The main file and all that it extends, by their paths from its folder. */
  files: Record<string, string>;
}

/** The name of the page's meta element that gives the address of a stream of snapshots. */
export const FEED_META = "tickwright-feed";
