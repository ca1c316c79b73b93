import { type SubmitEvent, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { type Api, useAction } from "../api/hooks";
import { useNotice } from "./Notices";
import { Trouble } from "./Trouble";

export interface Closing {
  /** Called after either answer. */
  onClose: () => void;
}

interface Props extends Closing {
  title: ReactNode;
  /** The label of the button that goes ahead. */
  yes: string;
  danger?: boolean;
  /** Does it, and returns a sentence that says so. */
  act: (api: Api) => Promise<string>;
  children: ReactNode;
}

/** Asks before acting. The focus starts on the first field, or else on Cancel. After a failure it stays open. */
export function Question({ title, yes, danger, act, onClose, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const action = useAction();
  const say = useNotice();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // which gives the focus back
  }, []);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    action.run(async (api) => {
      say(await act(api));
      onClose();
    });
  };

  return (
    <dialog ref={dialog} className="card" aria-labelledby={heading} onCancel={onClose}>
      <form className="stack" onSubmit={submit}>
        <h2 id={heading}>{title}</h2>
        {children}
        <Trouble problem={action.problem} />
        <div className="buttons">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button className={danger ? "primary danger" : "primary"} aria-busy={action.busy}>
            {yes}
          </button>
        </div>
      </form>
    </dialog>
  );
}
