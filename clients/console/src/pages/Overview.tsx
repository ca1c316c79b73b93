import type { ReactNode } from "react";
import type { Sample } from "../api/samples";
import type { Backlog, NodeStatus, Status } from "../api/types";
import { Plot, type Series } from "../parts/Plot";
import { counted, milliseconds, number } from "../words";

interface Gauge {
  title: string;
  figure: string;
  note: string;
  /** Without any, there is no plot. */
  series: Series[];
}

const readyNodes = ({ nodes }: Status) => nodes.filter(({ state }) => state === "ready").length;

function gaugesOf(now: Status): Gauge[] {
  const { playersOnline, sockets, games, keyLatency } = now.total;
  const uncounted = now.nodes.filter(({ load }) => !load).length;
  const released = now.nodes.filter(({ state }) => state === "release-1").length;
  const without = uncounted ? `${counted(uncounted, "node")} not counted` : undefined;
  return [
    {
      title: "Players online",
      figure: number(playersOnline),
      note: without ?? counted(sockets, "socket"),
      series: [{ colour: "gold", read: ({ total }) => total.playersOnline }],
    },
    {
      title: "Games in play",
      figure: number(games),
      note: without ?? "Public and private",
      series: [{ colour: "blue", read: ({ total }) => total.games }],
    },
    {
      title: "Key latency, p99",
      figure: keyLatency ? milliseconds(keyLatency.p99Ms) : "–",
      note: keyLatency ? `Median ${milliseconds(keyLatency.p50Ms)}` : "No recent keys",
      series: [
        { colour: "green", read: ({ total }) => total.keyLatency?.p99Ms },
        { colour: "quiet", read: ({ total }) => total.keyLatency?.p50Ms },
      ],
    },
    {
      title: "Nodes ready",
      figure: number(readyNodes(now)),
      note: `Of ${number(now.nodes.length)} alive${released ? `, with ${number(released)} on release 1` : ""}`,
      series: [{ colour: "green", read: readyNodes }],
    },
    backlogGauge("Webhook backlog", (status) => status.webhooks, now, {
      on: "Events to deliver",
      off: "Start with --webhook to send events",
    }),
    backlogGauge("Archive backlog", (status) => status.archive, now, {
      on: "Games to move",
      off: "Games stay in the store without --archive",
    }),
  ];
}

function backlogGauge(
  title: string,
  of: (status: Status) => Backlog,
  now: Status,
  notes: Record<"on" | "off", string>,
): Gauge {
  const series: Series[] = [
    { colour: "rose", read: (status) => (of(status).state === "on" ? of(status).waiting : undefined) },
  ];
  const { state, waiting } = of(now);
  if (state === "off") return { title, figure: "Off", note: notes.off, series: [] };
  if (state === "unknown") return { title, figure: "–", note: "The store is not answering", series };
  return { title, figure: number(waiting), note: notes.on, series };
}

export function Overview({ samples }: { samples: Sample[] }): ReactNode {
  const now = samples.at(-1)?.status;
  if (!now) return <p className="empty">Waiting for the server…</p>;
  return (
    <>
      <h1 className="unseen">Overview</h1>
      <div className="gauges">
        {gaugesOf(now).map(({ title, figure, note, series }) => (
          <section key={title} className="card gauge" aria-label={title}>
            <h2>{title}</h2>
            <p>
              <strong>{figure}</strong> <span className="quiet">{note}</span>
            </p>
            {series.length > 0 && <Plot label={title} samples={samples} series={series} />}
          </section>
        ))}
      </div>
      <Nodes nodes={now.nodes} />
    </>
  );
}

const STATES: Record<NodeStatus["state"], [wording: string, colour: string]> = {
  ready: ["Ready", "green"],
  unready: ["Not ready", "rose"],
  stopping: ["Stopping", "gold"],
  silent: ["Not answering", "rose"],
  "release-1": ["Release 1", "quiet"],
};

function Nodes({ nodes }: { nodes: NodeStatus[] }): ReactNode {
  return (
    <section className="card scrolls" aria-label="Nodes" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {["Node", "State", "Players", "Games", "Sockets", "Key p99", "Version"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {nodes.map(({ id, state, version, load }) => (
            <tr key={id}>
              <td>
                <code>{id}</code>
              </td>
              <td>
                <span className={`tag ${STATES[state][1]}`}>{STATES[state][0]}</span>
              </td>
              {[load?.playersOnline, load?.games, load?.sockets].map((count, column) => (
                <td key={column}>{count === undefined ? "–" : number(count)}</td>
              ))}
              <td>{load?.keyLatency ? milliseconds(load.keyLatency.p99Ms) : "–"}</td>
              <td className="quiet">{version ?? "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
