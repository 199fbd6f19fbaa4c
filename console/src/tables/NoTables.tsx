import { SearchX, Sprout, Upload } from "lucide-react";
import { useRights } from "../session/rights";
import { link } from "../shell/route";
import { Empty } from "../ui/states";

export function NoTables() {
  if (!useRights().writesSome) {
    return <Empty icon={Sprout} title="No tables to show" text="Those that you may read will appear here." />;
  }
  return (
    <Empty icon={Sprout} title="No tables yet" text="Drop in a file, or point Rowan at S3, Delta Lake or Kafka.">
      <a className="button primary" href={link("load")}>
        <Upload /> Load data
      </a>
    </Empty>
  );
}

export function MissingTable({ name }: { name: string }) {
  return (
    <Empty
      icon={SearchX}
      title={`There is no table named ${name}`}
      text="It may have been dropped, or not be yours to read."
    >
      <a className="button" href={link("tables")}>
        See the tables
      </a>
    </Empty>
  );
}
