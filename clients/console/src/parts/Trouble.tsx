import type { ReactNode } from "react";
import type { Problem } from "../api/request";

/** Says why something that the operator did has failed. */
export function Trouble({ problem }: { problem?: Problem }): ReactNode {
  return (
    problem && (
      <p className="trouble" role="alert">
        {problem.message}
      </p>
    )
  );
}
