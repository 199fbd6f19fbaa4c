import { BarChart, LineChart } from "echarts/charts";
import { BrushComponent, GridComponent, TooltipComponent } from "echarts/components";
import { type EChartsType, init, use as register } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import { useEffect, useEffectEvent, useRef } from "react";
import { useTheme } from "../shell/theme";
import { chartOption, type Plot, seriesColor } from "./plot";

register([BarChart, LineChart, BrushComponent, GridComponent, TooltipComponent, SVGRenderer]);

interface ChartProps {
  label: string;
  plot: Plot;
  /** If given, dragging across the chart picks a range of its horizontal axis. */
  onRange?: (from: number, to: number) => void;
}

export function Chart({ label, plot, onRange }: ChartProps) {
  const element = useRef<HTMLDivElement>(null);
  const chart = useRef<EChartsType>(null);
  const theme = useTheme();
  const brushing = onRange !== undefined;
  const picked = useEffectEvent((event: unknown) => {
    const range = (event as { areas: { coordRange: [number, number] }[] }).areas[0]?.coordRange;
    chart.current?.dispatchAction({ type: "brush", areas: [] });
    if (range) {
      onRange?.(...range);
    }
  });

  useEffect(() => {
    const parent = element.current as HTMLElement;
    const made = init(parent, null, { renderer: "svg" });
    const sizes = new ResizeObserver(() => made.resize());
    sizes.observe(parent);
    made.on("brushEnd", (event) => picked(event));
    chart.current = made;
    return () => {
      sizes.disconnect();
      made.dispose();
    };
  }, []);

  useEffect(() => {
    chart.current?.setOption(chartOption(plot, theme, brushing), { replaceMerge: ["series", "xAxis", "yAxis"] });
    if (brushing) {
      chart.current?.dispatchAction({ type: "takeGlobalCursor", key: "brush", brushOption: { brushType: "lineX" } });
    }
  }, [plot, theme, brushing]);

  return (
    <div className="chart">
      <div className="canvas" ref={element} role="img" aria-label={label} />
      {plot.series.length > 1 && (
        <ul className="legend">
          {plot.series.map(({ name }, index) => (
            <li key={index} title={name}>
              <span className="dot" style={{ background: seriesColor(index) }} />
              {name}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
