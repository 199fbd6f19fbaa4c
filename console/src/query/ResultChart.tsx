import { ChartColumn } from "lucide-react";
import { useMemo, useState } from "react";
import { isNumeric, type Result } from "../data/result";
import { Chart } from "../ui/Chart";
import { Field, Select } from "../ui/fields";
import { MAX_SERIES } from "../ui/plot";
import { Empty } from "../ui/states";
import { MAX_LABELS, plotResult, suggestAxes } from "./resultPlot";

const KINDS = [
  ["line", "Lines"],
  ["bar", "Bars"],
] as const;

export function ResultChart({ result }: { result: Result }) {
  const [axes, setAxes] = useState(() => suggestAxes(result.columns));
  const { plot, partial } = useMemo(() => plotResult(result, axes), [result, axes]);
  const all = result.columns.map(({ name }, index) => [String(index), name] as const);
  const numbers = result.columns.flatMap((column, index) => (isNumeric(column) ? [index] : []));
  if (numbers.length === 0) {
    return <Empty icon={ChartColumn} title="Nothing to plot" text="A chart needs a column of numbers." />;
  }
  const others = numbers.filter((index) => index !== axes.x);
  const together = others.length > 1 && axes.split === undefined ? [[others.join(), "All numbers"] as const] : [];
  return (
    <div className="result-chart">
      <div className="row wrap inline-fields">
        <Field label="Draw">
          <Select value={axes.kind} options={KINDS} onChange={(kind) => setAxes({ ...axes, kind })} />
        </Field>
        <Field label="of">
          <Select
            value={axes.values.join()}
            options={[...together, ...all.filter((_, index) => numbers.includes(index))]}
            onChange={(values) => setAxes({ ...axes, values: values.split(",").map(Number) })}
          />
        </Field>
        <Field label="along">
          <Select
            value={String(axes.x)}
            options={all}
            onChange={(x) => setAxes({ ...axes, x: Number(x), values: axes.values.slice(0, 1) })}
          />
        </Field>
        <Field label="split by">
          <Select
            value={String(axes.split ?? "")}
            options={[["", "Nothing"], ...all]}
            onChange={(split) =>
              setAxes({ ...axes, split: split === "" ? undefined : Number(split), values: axes.values.slice(0, 1) })
            }
          />
        </Field>
        {partial && (
          <span className="faint">
            Some rows are left out: a chart holds {MAX_SERIES} series and {MAX_LABELS} labels.
          </span>
        )}
      </div>
      <Chart label="Chart of the result" plot={plot} />
    </div>
  );
}
