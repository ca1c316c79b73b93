import type { ReactNode } from "react";

export function Brand(): ReactNode {
  return (
    <p className="brand">
      <img src="icon.svg" alt="" />
      <strong>Rollroom</strong> console
    </p>
  );
}
