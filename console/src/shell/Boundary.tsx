import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Empty } from "../ui/states";

/** Keeps a screen's failure to that screen. The usual cause is an upgrade, after which its old script is gone. */
export class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  render() {
    if (this.state.error === undefined) {
      return this.props.children;
    }
    return (
      <Empty icon={TriangleAlert} title="This screen could not be shown" text={String(this.state.error)}>
        <button type="button" className="button" onClick={() => location.reload()}>
          Reload
        </button>
      </Empty>
    );
  }
}
