import { capitalized } from "@x/run-view/browser";
import { useLayoutEffect, useState } from "preact/hooks";
import { runsAddress, useView } from "./address/history.js";
import { ComparePage } from "./compare/compare-page.js";
import { type Health, listen } from "./live/server.js";
import { KeyHelp, listenForKeys } from "./parts/keys.js";
import { RunPage } from "./run/run-page.js";
import { RunsPage } from "./runs/runs-page.js";

function describeTrouble({ trouble, message = "", sinceMs = 0 }: Health): string {
  if (trouble === "refused")
    return `This page is out of date, since the server refuses it. ${capitalized(message)}`;
  if (trouble === "full")
    return "The server's disk is short of room, so it takes no new data. Its log says what to do.";
  return `The server does not answer. This page is as of ${new Date(sinceMs).toLocaleTimeString()}, and will catch up by itself.`;
}

export function App() {
  const view = useView();
  const [health, setHealth] = useState<Health>({});
  useLayoutEffect(() => {
    void listen(setHealth);
    listenForKeys();
  }, []);
  const isLive = health.trouble === undefined || health.trouble === "full";
  return (
    <>
      <header class="top">
        <a class="brand" href="#runs">
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M5 6c2 9 5 11.5 14 12" />
          </svg>
          xtrain
        </a>
        <nav>{view.page !== "runs" && <a href={runsAddress()}>← All runs</a>}</nav>
        <span class={`state ${isLive ? "succeeded" : "failed"}`}>{isLive ? "Live" : "Offline"}</span>
        <KeyHelp />
      </header>
      <div class="notice" role="alert">
        {health.trouble && describeTrouble(health)}
      </div>
      {view.page === "runs" && <RunsPage view={view} />}
      {view.page === "run" && <RunPage key={view.runs[0]} view={view} />}
      {view.page === "compare" && <ComparePage view={view} />}
    </>
  );
}
