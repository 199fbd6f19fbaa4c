import { Braces, Clock, Hash, Type } from "lucide-react";
import type { ReactNode } from "react";
import { type Column, isNumeric, isTime } from "../data/result";

interface PageProps {
  title: string;
  /** The list that this page belongs to. */
  parent?: { title: string; href: string };
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, parent, actions, children }: PageProps) {
  return (
    <div className="page">
      <header className="row">
        {parent && (
          <a className="parent" href={parent.href}>
            {parent.title}
          </a>
        )}
        <h1 className="grow" title={title}>
          {title}
        </h1>
        {actions}
      </header>
      {children}
    </div>
  );
}

export type Tone = "good" | "bad" | "busy" | "warn" | "plain";

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }) {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Figures({ figures }: { figures: Record<string, ReactNode> }) {
  return (
    <dl className="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function TypeIcon({ column }: { column: Column }) {
  const other = column.type === "VARCHAR" ? Type : Braces;
  const Icon = isTime(column) ? Clock : isNumeric(column) ? Hash : other;
  return <Icon className="type-icon" />;
}
