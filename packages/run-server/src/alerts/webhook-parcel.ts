import { postAlert } from "@x/run-actions/alerts";
import type { Parcel } from "../forward/pump.js";
import type { Environment } from "../settings.js";
import type { Store } from "../store/store.js";

/** The oldest alert that the webhook has not had. */
export function webhookParcel(
  { db }: Store,
  url: URL,
  env: Environment,
  stop: AbortSignal,
): Parcel | undefined {
  const sql = "SELECT rowid AS id, payload FROM alerts WHERE state = 'waiting' ORDER BY rowid LIMIT 1";
  const alert = db.get<{ id: number; payload: string }>(sql);
  return (
    alert && {
      send: () => postAlert(url, alert.payload, env, stop),
      settle: (delivered) =>
        void db.run("UPDATE alerts SET state = ? WHERE rowid = ?", delivered ? "sent" : "refused", alert.id),
    }
  );
}
