// Small helpers, and figures and words as the reports print them.
export { groupBy, own } from "../common/collections.ts";
export { inNaturalOrder, naturally, naturalUnlessOrdered } from "../common/natural-order.ts";
export { clamp, sumOf } from "../common/numbers.ts";
export { shellWord } from "../common/shell.ts";
export { exact, listed, sentences, shortened, signed } from "../report/charts/text.ts";
export { costText } from "../report/cost.ts";
export { changesBetween } from "../report/differences.ts";
export { exactFigure, type Format, figure, figuresTo, fromTo, percentsWithin } from "../report/digits.ts";
export { capitalised, counted } from "../report/layout.ts";
