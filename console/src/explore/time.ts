const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const AUTOMATIC_BUCKETS = 200;
const MAX_BUCKETS = 3000;

/** Each ends at the table's newest row, so that it suits last year's file as well as a live stream. */
export const WINDOWS = {
  "5m": { name: "Latest 5 minutes", millis: 5 * MINUTE },
  hour: { name: "Latest hour", millis: HOUR },
  day: { name: "Latest day", millis: DAY },
  week: { name: "Latest 7 days", millis: 7 * DAY },
  month: { name: "Latest 30 days", millis: 30 * DAY },
  year: { name: "Latest year", millis: 365 * DAY },
};

/** By period, finest first. Months and years are measured at their shortest. */
export const GRAINS = {
  PT1S: { name: "Second", millis: 1000 },
  PT5S: { name: "5 seconds", millis: 5000 },
  PT1M: { name: "Minute", millis: MINUTE },
  PT10M: { name: "10 minutes", millis: 10 * MINUTE },
  PT1H: { name: "Hour", millis: HOUR },
  PT6H: { name: "6 hours", millis: 6 * HOUR },
  P1D: { name: "Day", millis: DAY },
  P1W: { name: "Week", millis: 7 * DAY },
  P1M: { name: "Month", millis: 28 * DAY },
  P1Y: { name: "Year", millis: 365 * DAY },
};

export type Grain = keyof typeof GRAINS;

/** The start is included, and the end is not. */
export type Span = [from: number, to: number];

const PERIODS = Object.keys(GRAINS) as Grain[];

/** The grain that was asked for, unless it would give more points than a chart can show. */
export function chooseGrain([from, to]: Span, wanted: Grain | "auto"): Grain {
  const most = wanted === "auto" ? AUTOMATIC_BUCKETS : MAX_BUCKETS;
  const candidates = wanted === "auto" ? PERIODS : PERIODS.slice(PERIODS.indexOf(wanted));
  return candidates.find((grain) => (to - from) / GRAINS[grain].millis <= most) ?? "P1Y";
}

/** The start of the time's bucket, or of one that many steps later. Weeks start on Monday. */
export function bucketStart(time: number, grain: Grain, steps = 0): number {
  if (grain === "P1M" || grain === "P1Y") {
    const date = new Date(bucketStart(time, "P1D"));
    return date.setUTCMonth(grain === "P1M" ? date.getUTCMonth() + steps : 12 * steps, 1);
  }
  const { millis } = GRAINS[grain];
  const origin = grain === "P1W" ? 4 * DAY : 0;
  return origin + (Math.floor((time - origin) / millis) + steps) * millis;
}

/** Daily figures drawn by the hour would be spikes, so they are drawn by the coarsest grain that they all lie on. */
export function naturalGrain(times: number[], finest: Grain): Grain {
  const fits = (grain: Grain) => times.every((time) => bucketStart(time, grain) === time);
  return new Set(times).size < 2 ? finest : (PERIODS.slice(PERIODS.indexOf(finest)).findLast(fits) ?? finest);
}

export function bucketStarts([from, to]: Span, grain: Grain): number[] {
  const starts = [];
  for (let start = bucketStart(from, grain); start < to; start = bucketStart(start, grain, 1)) {
    starts.push(start);
  }
  return starts;
}
