import type { Address } from "../../compiler/ir/image.ts";
import type { Kind } from "../../compiler/ir/symbols.ts";
import type { Uses } from "../../compiler/passes/uses.ts";
import type { Compilation } from "../compilation.ts";
import type { FillValues } from "../starts.ts";

/** What a world's compilation keeps, so that it can be specialised later. */
export interface World {
  compilation: Compilation;
  uses: Uses;
  kindTicks?: ReadonlyMap<Kind, number>;
  chains: Record<"requests" | "delayedStarts", Address>;
  fills: Record<"uncertain" | "starts" | "metrics", readonly FillValues[]>;
  maxEffects: number;
}
