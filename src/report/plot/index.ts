// The marks that charts are made of. Every chart states its own scales and margins, so a mark only places its data.
export { type FrameOptions, frameOf, type ScaleOptions } from "./frame.ts";
export { type Mark, type Markish, type Position, svgElement } from "./mark.ts";
export { areaY, dot, line, type RectOptions, rect, ruleX, ruleY } from "./shapes.ts";
export { axisX, axisY, gridX, gridY, text } from "./words.ts";
