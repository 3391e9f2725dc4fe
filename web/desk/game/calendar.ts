/** A term that starts on 1 January 1963 has its weekly papers on Mondays, and ends on a New Year's Eve. */
export const dateOf = (day: number): Date => new Date(Date.UTC(1963, 0, 1 + day));

export const WEEK = 7;
export const QUARTER = 91;
export const YEAR = 4 * QUARTER;
