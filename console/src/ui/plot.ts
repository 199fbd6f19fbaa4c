import type { EChartsCoreOption } from "echarts/core";
import { formatCompact, formatNumber, formatTime } from "../data/format";
import type { Theme } from "../shell/theme";

export type Point = [x: number, y: number | null];

export interface Plot {
  kind: "line" | "bar";
  /** Times, numbers, or the labels of the positions 0, 1, 2 and so on. */
  axis: "time" | "value" | string[];
  series: { name: string; points: Point[] }[];
}

const PALETTE = ["#2f9e77", "#e8743b", "#4c86d9", "#c9a227", "#a46bd0", "#dc5f86", "#35aec2", "#8d8f7c"];

export const MAX_SERIES = PALETTE.length;

export const seriesColor = (index: number) => PALETTE[index % PALETTE.length];

const DAY = 86_400_000;

const INKS = {
  light: { text: "#6b6f68", line: "#e9e8e2" },
  dark: { text: "#989e98", line: "#2b302d" },
};

interface Hovered {
  seriesIndex: number;
  value: Point;
}

/** Built from elements, as the library would read a string as HTML. */
function tooltip({ axis, series }: Plot, hovered: Hovered[]): HTMLElement {
  const span = (className: string, textContent = "") =>
    Object.assign(document.createElement("span"), { className, textContent });
  const x = hovered[0]?.value[0] ?? 0;
  const box = span("tooltip");
  box.append(span("title", axis === "time" ? formatTime(x) : axis === "value" ? String(x) : axis[x]));
  for (const { seriesIndex, value } of hovered) {
    const dot = span("dot");
    dot.style.background = seriesColor(seriesIndex) ?? "";
    box.append(dot, span("name", series[seriesIndex]?.name), span("number", formatNumber(value[1])));
  }
  return box;
}

export function chartOption(plot: Plot, theme: Theme, brushing: boolean): EChartsCoreOption {
  const { kind, axis, series } = plot;
  const ink = INKS[theme];
  const labels = { color: ink.text, fontSize: 11, hideOverlap: true };
  const drawn = series.flatMap(({ points }) => points);
  const daily = axis === "time" && drawn.every(([x]) => x % DAY === 0);
  return {
    useUTC: true,
    animation: false,
    color: PALETTE,
    textStyle: { fontFamily: "Inter Variable, sans-serif" },
    grid: { left: 4, right: 16, top: 12, bottom: 4, outerBoundsMode: "same", outerBoundsContain: "axisLabel" },
    tooltip: {
      trigger: "axis",
      confine: true,
      padding: 0,
      borderWidth: 0,
      backgroundColor: "transparent",
      axisPointer: { lineStyle: { color: ink.text } },
      formatter: (hovered: Hovered[]) => tooltip(plot, hovered),
    },
    ...(brushing && {
      brush: { xAxisIndex: 0, brushStyle: { color: "#2f9e7722", borderWidth: 0 }, outOfBrush: { colorAlpha: 1 } },
    }),
    xAxis: {
      ...(Array.isArray(axis) ? { type: "category", data: axis } : { type: axis, scale: true }),
      minInterval: daily ? DAY : undefined,
      axisLine: { lineStyle: { color: ink.line } },
      axisTick: { show: false },
      splitLine: { show: false },
      axisLabel: {
        ...labels,
        margin: 12,
        ...(Array.isArray(axis) && { width: 110, overflow: "truncate" }),
        ...(axis === "time" && { formatter: { year: "{yyyy}", month: "{MMM} {yyyy}", day: "{MMM} {d}" } }),
      },
    },
    yAxis: {
      type: "value",
      splitNumber: 4,
      minInterval: drawn.every(([, y]) => Number.isInteger(y ?? 0)) ? 1 : undefined,
      splitLine: { lineStyle: { color: ink.line } },
      axisLabel: { ...labels, formatter: formatCompact },
    },
    series: series.map(({ points }) => ({
      type: kind,
      data: points,
      barMaxWidth: 56,
      itemStyle: { borderRadius: [3, 3, 0, 0] },
      lineStyle: { width: 1.75 },
      symbol: "circle",
      symbolSize: 5,
      // A point between two gaps has no line to show it.
      showSymbol: points.length <= 40 || points.some(([, y]) => y === null),
      emphasis: { disabled: true },
      ...(series.length === 1 && { areaStyle: { opacity: 0.09 } }),
    })),
  };
}
