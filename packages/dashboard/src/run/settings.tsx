import type { ServedReport } from "@x/run-session/query-client";
import { describeConfig } from "@x/run-view/browser";
import { printable } from "@x/user-text";
import { change } from "../address/history.js";
import type { View } from "../address/view.js";
import { hasWords } from "../charts/group-metrics.js";
import { Search } from "../parts/controls.js";
import { formatSetting } from "../runs/columns.js";

export function Settings({ report, view }: { report: ServedReport; view: View }) {
  const all = Object.entries(report.config ?? {});
  if (all.length === 0)
    return (
      <p class="empty">
        This run has no recorded settings. <code>xtrain run</code> records them, with no change to the job.
      </p>
    );
  const found = all.filter(([name, value]) => hasWords(`${name} ${value}`, view.setting));
  return (
    <section class="card">
      <div class="toolbar">
        <Search
          label="Find a setting"
          value={view.setting}
          onChange={(setting) => change({ setting }, { merge: true })}
        />
        <span class="note">{printable(describeConfig(report))}</span>
      </div>
      <table class="grid settings">
        <tbody>
          {found.map(([name, value]) => (
            <tr key={name}>
              <th scope="row">{printable(name)}</th>
              <td>
                <samp>{formatSetting(value)}</samp>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {found.length === 0 && <p class="empty">No setting matches.</p>}
    </section>
  );
}
