// How `tune` and `import` know the files that they wrote, which are the only scenarios that they may replace.
import { bytesToHex } from "@noble/hashes/utils.js";
import { sha256 } from "./hashing.ts";

const CHECKSUM = /# `tickwright import` may replace this file until it is edited\. Checksum: \w+\n$/;

/** An imported scenario is meant to be worked on, so a heading alone would not show that it is safe to replace. */
export function withChecksum(toml: string): string {
  const checksum = bytesToHex(sha256(new TextEncoder().encode(toml))).slice(0, 8);
  return `${toml}# \`tickwright import\` may replace this file until it is edited. Checksum: ${checksum}\n`;
}

export function isUneditedImport(text: string): boolean {
  return withChecksum(text.replace(CHECKSUM, "")) === text;
}

/** `tune` comments on every key that it writes, so any other line is someone's own. */
export function isTunedOverlay(text: string): boolean {
  const isTunes = (line: string): boolean => /^(#|\[|format = |$)|# (\S+ )?(was|as) /.test(line);
  return text.startsWith("# Written by `tickwright tune`") && text.split("\n").every(isTunes);
}
