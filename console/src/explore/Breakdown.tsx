import { formatLabel, formatNumber } from "../data/format";
import { List, type ListColumn } from "../ui/List";
import { MAX_SERIES, seriesColor } from "../ui/plot";
import type { Answer } from "./answer";
import { groupFilters, SHOWN_GROUPS } from "./queries";
import { type Filter, measureName } from "./view";

type Ranked = Answer["groups"][number];

/** The groups in order. It doubles as the charts' key, and a value becomes a filter when it is chosen. */
export function Breakdown({ shown, onFilter }: { shown: Answer; onFilter: (filters: Filter[]) => void }) {
  const { view, groups, moreGroups } = shown;
  const color = (ranked: Ranked) =>
    groups.indexOf(ranked) < MAX_SERIES ? seriesColor(groups.indexOf(ranked)) : "var(--line-strong)";
  const keys = view.splits.map(
    (split, index): ListColumn<Ranked> => ({
      title: split,
      cell: (ranked) => (
        <button
          type="button"
          className="value"
          title="Keep only this value"
          onClick={() =>
            onFilter([
              ...view.filters.filter(({ column }) => column !== split),
              ...groupFilters([split], ranked.group.slice(index)),
            ])
          }
        >
          {index === 0 && <span className="dot" style={{ background: color(ranked) }} />}
          {formatLabel(ranked.group[index] ?? null)}
        </button>
      ),
    }),
  );
  const measures = view.measures.map((measure, index): ListColumn<Ranked> => {
    const size = ({ values }: Ranked) => Math.abs(Number(values[index])) || 0;
    const greatest = Math.max(...groups.map(size)) || 1;
    return {
      title: measureName(measure),
      cell: (ranked) => (
        <span className="share">
          <span>{formatNumber(ranked.values[index])}</span>
          <span>
            <span style={{ width: `${(100 * size(ranked)) / greatest}%`, background: color(ranked) }} />
          </span>
        </span>
      ),
    };
  });
  return (
    <>
      <List label="Groups" columns={[...keys, ...measures]} items={groups} />
      {moreGroups && <p className="faint">These are the top {SHOWN_GROUPS} groups. Each total covers all of them.</p>}
    </>
  );
}
