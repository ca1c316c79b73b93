import { type ReactNode, useEffect, useState } from "react";
import { Ban, Rename } from "../acts/moderation";
import { type List, useAction, useList } from "../api/hooks";
import { path } from "../api/request";
import type { Report } from "../api/types";
import { GameLink } from "../parts/GameLink";
import { useNotice } from "../parts/Notices";
import { Rows } from "../parts/Rows";
import { Trouble } from "../parts/Trouble";
import { playerRoute } from "../route";
import { moment } from "../words";

const EVERY_MS = 10_000;

const REASONS: Record<string, string> = {
  name: "Offensive name",
  cheating: "Cheating",
  stalling: "Stalling or quitting",
  pestering: "Pestering",
};

export function Reports({ open }: { open: List<Report> }): ReactNode {
  const [closedToo, setClosedToo] = useState(false);
  const { reload } = open;
  useEffect(reload, [reload]); // each time the page is opened
  return (
    <>
      <div className="spread">
        <h1>Reports</h1>
        <label className="check">
          <input type="checkbox" checked={closedToo} onChange={(e) => setClosedToo(e.target.checked)} />
          Show closed reports too
        </label>
      </div>
      {closedToo ? <AllReports onChange={open.reload} /> : <ReportList list={open} onChange={open.reload} />}
    </>
  );
}

function AllReports({ onChange }: { onChange: () => void }): ReactNode {
  const all = useList<Report>("/reports?all=true&limit=50", "reports", EVERY_MS);
  const reload = () => {
    all.reload();
    onChange();
  };
  return <ReportList list={all} onChange={reload} />;
}

function ReportList({ list, onChange }: { list: List<Report>; onChange: () => void }): ReactNode {
  const [question, setQuestion] = useState<ReactNode>();
  const closing = useAction();
  const say = useNotice();
  const ask = (About: typeof Ban, { player, name }: Report) =>
    setQuestion(<About player={{ id: player, name }} onClose={() => setQuestion(undefined)} />);
  const close = ({ id }: Report) =>
    closing.run(async (api) => {
      await api("POST", path`/reports/${id}/close`);
      say("The report has been closed.");
      onChange();
    });

  return (
    <section className="card">
      <Trouble problem={closing.problem} />
      <Rows list={list} empty="No report is waiting.">
        {(report) => (
          <li key={report.id} className="report">
            <span className={`tag ${report.closed ? "quiet" : "gold"}`}>{REASONS[report.reason] ?? report.reason}</span>
            <span>
              <a href={playerRoute(report.player)}>
                <bdi>{report.name}</bdi>
              </a>
              <small>
                {moment(report.at)}
                {report.reporter && (
                  <>
                    {" · "}
                    <a href={playerRoute(report.reporter)}>Reporter</a>
                  </>
                )}
                {report.closed && " · Closed"}
              </small>
            </span>
            <span className="buttons">
              {report.game && (
                <GameLink game={report.game} to="watch">
                  Game
                </GameLink>
              )}
              <button onClick={() => ask(Rename, report)}>Rename…</button>
              <button className="danger" onClick={() => ask(Ban, report)}>
                Ban…
              </button>
              {!report.closed && (
                // The second click of a double would close the report that moves up.
                <button className="primary" onClick={({ detail: clicks }) => clicks < 2 && close(report)}>
                  Close
                </button>
              )}
            </span>
          </li>
        )}
      </Rows>
      {question}
    </section>
  );
}
