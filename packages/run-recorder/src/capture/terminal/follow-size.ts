import { stty } from "./stty.js";

/** Keeps the pty as large as the real terminal, until the function that it returns is called. */
export function followSize(real: number, pty: number): () => void {
  function follow(): void {
    const size = stty(real, "size");
    if (!size || size === stty(pty, "size")) return;
    const [rows = "", columns = ""] = size.split(" ");
    stty(pty, "rows", rows, "cols", columns);
    // Our process group had the terminal's own SIGWINCH when the pty still had its old size.
    process.kill(0, "SIGWINCH");
  }
  // A job that is stopped or in the background is not told of a resize.
  process.on("SIGWINCH", follow).on("SIGCONT", follow);
  return () => void process.off("SIGWINCH", follow).off("SIGCONT", follow);
}
