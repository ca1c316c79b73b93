import { Component, type ReactNode } from "react";
import { createRoot } from "react-dom/client";

/** Empties the page after an error in drawing, and then throws it, so that `plain.js` shows its message. */
class Guard extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override componentDidCatch(error: Error): void {
    setTimeout(() => {
      throw error;
    });
  }

  override render(): ReactNode {
    return this.state.failed ? null : this.props.children;
  }
}

/** Draws an app in the page's root. */
export function mount(app: ReactNode): void {
  createRoot(document.getElementById("root") as HTMLElement).render(<Guard>{app}</Guard>);
}
