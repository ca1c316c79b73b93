import { Activity, type ReactNode } from "react";
import { useList } from "./api/hooks";
import { useSamples } from "./api/samples";
import type { Report } from "./api/types";
import { Games } from "./pages/Games";
import { Maintenance } from "./pages/Maintenance";
import { Overview } from "./pages/Overview";
import { Players } from "./pages/Players";
import { Reports } from "./pages/Reports";
import { Brand } from "./parts/Brand";
import { SiteContext } from "./parts/GameLink";
import { Notices } from "./parts/Notices";
import { useRoute } from "./route";
import { number } from "./words";

const REPORTS_EVERY_MS = 10_000;

/** The frame around the pages. A page that is left keeps what was typed in it, and asks the server for nothing. */
export function Console({ onLock }: { onLock: () => void }): ReactNode {
  const route = useRoute();
  const { value: samples = [], problem } = useSamples();
  const reports = useList<Report>("/reports?limit=50", "reports", REPORTS_EVERY_MS);
  const latest = samples.at(-1);
  const open = reports.value?.items.length
    ? number(reports.value.items.length) + (reports.value.hasMore ? "+" : "")
    : "";

  const pages = [
    { name: "overview", title: "Overview", body: <Overview samples={samples} /> },
    { name: "games", title: "Games", body: <Games /> },
    { name: "players", title: "Players", body: <Players chosen={route.page === "players" ? route.id : undefined} /> },
    { name: "reports", title: "Reports", badge: open, body: <Reports open={reports} /> },
    { name: "maintenance", title: "Maintenance", body: <Maintenance /> },
  ];
  const current = pages.some(({ name }) => name === route.page) ? route.page : "overview";

  return (
    <div className="console" data-stale={Boolean(problem)}>
      <header>
        <Brand />
        <nav>
          {pages.map(({ name, title, badge }) => (
            <a key={name} href={`#${name}`} aria-current={name === current && "page"}>
              {title} {badge && <span className="badge">{badge}</span>}
            </a>
          ))}
        </nav>
        <button onClick={onLock}>Forget the key</button>
      </header>
      {problem && (
        <p className="trouble banner" role="alert">
          <strong>{problem.message}</strong> The console keeps trying.
          {latest && ` What you see is from ${new Date(latest.atMs).toLocaleTimeString("en-GB")}.`}
        </p>
      )}
      <SiteContext value={latest?.status.url}>
        <Notices>
          {pages.map(({ name, title, body }) => (
            <Activity key={name} mode={name === current ? "visible" : "hidden"}>
              <main aria-label={title}>{body}</main>
            </Activity>
          ))}
        </Notices>
      </SiteContext>
    </div>
  );
}
