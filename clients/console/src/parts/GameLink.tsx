import { createContext, type ReactNode, useContext } from "react";

/** The start of links to the TV app, if the server knows it. */
export const SiteContext = createContext<string | undefined>(undefined);

interface Props {
  game: string;
  to: "watch" | "review";
  className?: string;
  children: ReactNode;
}

/** Opens a game in the TV app, in a tab that can neither reach this one nor read its key. */
export function GameLink({ game, to, className = "button", children }: Props): ReactNode {
  const site = useContext(SiteContext);
  return (
    site && (
      <a className={className} href={`${site}/?${to}=${encodeURIComponent(game)}`} target="_blank" rel="noreferrer">
        {children}
      </a>
    )
  );
}
