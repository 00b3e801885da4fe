import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Choices } from "../address/view.js";
import { listening, onRunsChanged, queries } from "../live/server.js";
import { type LogWindow, logSource, openLog, withNewer, withOlder } from "./log-window.js";

const TYPING_MS = 200;
const REST_MS = 100;
const NEAR_PIXELS = 600;
const AT_END_PIXELS = 24;

export interface Log {
  window: LogWindow | undefined;
  error: Error | undefined;
  isBusy: boolean;
  isFollowing: boolean;
  setFollowing(isOn: boolean): void;
  onScroll(): void;
}

const roomBelow = (box: HTMLElement): number => box.scrollHeight - box.scrollTop - box.clientHeight;

function hasSelection(box: HTMLElement): boolean {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && box.contains(selection.anchorNode);
}

/** Gives a function that puts the first line in view back where it is now. */
function holdPlace(box: HTMLElement): () => void {
  const row = ([...box.children] as HTMLElement[]).find((each) => each.offsetTop >= box.scrollTop);
  const offset = (row?.offsetTop ?? 0) - box.scrollTop;
  return () => row?.isConnected && box.scrollTo({ top: row.offsetTop - offset });
}

/** Keeps `scroller` filled: it fetches the lines that the reader nears, and follows the end while they are at it. */
export function useLog(run: string, choices: Choices, scroller: RefObject<HTMLElement | null>): Log {
  const { q, regex, rank, file, at, line, step } = choices;
  const key = JSON.stringify([q, regex, rank, file, at, line, step]);
  const [shown, setShown] = useState<{
    key?: string;
    window?: LogWindow;
    error?: Error;
    place?(box: HTMLElement): void;
  }>({});
  const [isFollowing, setIsFollowing] = useState(false);
  const controls = useRef<Pick<Log, "setFollowing" | "onScroll">>({ setFollowing() {}, onScroll() {} });
  useLayoutEffect(() => void (scroller.current && shown.place?.(scroller.current)), [shown]);

  useLayoutEffect(() => {
    const box = scroller.current as HTMLElement;
    const stop = new AbortController();
    const source = logSource(queries, run, stop.signal);
    let window: LogWindow | undefined;
    let [isBusy, hasGrown, follows, wantsEnd, lastTop] = [false, false, false, false, box.scrollTop];
    const follow = (isOn: boolean): void => {
      follows = isOn;
      setIsFollowing(isOn);
    };
    const toEnd = (): void => box.scrollTo({ top: box.scrollHeight });

    function nextWork(): Promise<LogWindow> | undefined {
      if (!window || wantsEnd) return openLog(source, choices, wantsEnd);
      if (window.hasOlder && box.scrollTop < NEAR_PIXELS) return withOlder(source, window);
      // Lines that arrive push old ones out, which may be the selected ones.
      const isDue = hasSelection(box) ? window.hasNewer && !follows : window.hasNewer || hasGrown;
      if (!isDue || (!follows && roomBelow(box) > NEAR_PIXELS)) return undefined;
      hasGrown = false;
      const isBehind = follows && window.hasNewer;
      return isBehind || (!window.file && !window.filter)
        ? openLog(source, choices, true)
        : withNewer(source, window);
    }

    async function fill(): Promise<void> {
      const isOpening = !window || wantsEnd;
      const work = isBusy || stop.signal.aborted ? undefined : nextWork();
      if (!work) return;
      const wasAsked = wantsEnd;
      [isBusy, wantsEnd] = [true, false];
      try {
        const next = await work;
        if (stop.signal.aborted) return;
        window = next;
        if (isOpening) follow(wasAsked || (!next.target && !q));
        const restore = holdPlace(box);
        const place = (): void => {
          const target = box.querySelector<HTMLElement>(".target");
          if (!isOpening && (!follows || hasSelection(box))) restore();
          else if (follows) toEnd();
          else box.scrollTo({ top: target ? target.offsetTop - box.clientHeight / 2 : 0 });
          lastTop = box.scrollTop;
        };
        setShown({ key, window, place });
        setTimeout(() => {
          isBusy = false;
          void fill();
        }, REST_MS);
      } catch (error) {
        isBusy = false;
        if (!stop.signal.aborted) setShown({ key, window, error: error as Error });
      }
    }

    controls.current = {
      setFollowing(isOn) {
        wantsEnd = isOn;
        follow(isOn);
        void fill();
      },
      onScroll() {
        const isAtEnd = roomBelow(box) < AT_END_PIXELS;
        if (box.scrollTop < lastTop && !isAtEnd) follow(false);
        if (box.scrollTop > lastTop && isAtEnd && !window?.hasNewer) follow(true);
        lastTop = box.scrollTop;
        if (window) void fill();
      },
    };
    const timer = setTimeout(() => listening.then(fill), q && !at ? TYPING_MS : 0);
    const forget = onRunsChanged((ids) => {
      if (ids && !ids.includes(run)) return;
      hasGrown = true;
      void fill();
    });
    document.addEventListener("selectionchange", () => window && fill(), { signal: stop.signal });
    return () => {
      clearTimeout(timer);
      stop.abort();
      forget();
    };
  }, [key]);

  return {
    window: shown.window,
    error: shown.error,
    isBusy: shown.key !== key,
    isFollowing,
    setFollowing: (isOn) => controls.current.setFollowing(isOn),
    onScroll: () => controls.current.onScroll(),
  };
}
