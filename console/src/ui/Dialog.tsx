import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { Problem } from "./states";

export function Dialog({ title, onClose, children }: { title: string; onClose: () => void; children: ReactNode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it before it leaves the page gives the focus back to whatever opened it.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onCancel={onClose}>
      <div className="stack">
        <h2 id={heading}>{title}</h2>
        {children}
      </div>
      <button type="button" className="button quiet icon close" aria-label="Close" onClick={onClose}>
        <X />
      </button>
    </dialog>
  );
}

interface ConfirmedProps {
  label: string;
  question: string;
  action: () => Promise<unknown>;
  children: ReactNode;
}

/** A button that asks before it acts, and shows why if the server refuses. */
export function Confirmed({ label, question, action, children }: ConfirmedProps) {
  const [asking, setAsking] = useState(false);
  const acting = useMutation({ mutationFn: action, onSuccess: () => setAsking(false) });
  const close = () => {
    setAsking(false);
    acting.reset();
  };
  return (
    <>
      <button type="button" className="button small" onClick={() => setAsking(true)}>
        {label}
      </button>
      {asking && (
        <Dialog title={question} onClose={close}>
          {children}
          <Problem error={acting.error} />
          <div className="row end">
            <button type="button" className="button" onClick={close}>
              Back
            </button>
            <button type="button" className="button danger" disabled={acting.isPending} onClick={() => acting.mutate()}>
              {label}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
