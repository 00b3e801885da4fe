import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export function useTitle(title: string | undefined): void {
  useLayoutEffect(() => {
    document.title = title ? `${title} · xtrain` : "xtrain";
  }, [title]);
}

const NEAR_PIXELS = 200;

/** Whether an element is in the window, or about to be. */
export function useIsNear(element: RefObject<HTMLElement | null>): boolean {
  const [isNear, setIsNear] = useState(false);
  useLayoutEffect(() => {
    if (!element.current) return;
    // The observer's first word comes a frame late.
    setIsNear(element.current.getBoundingClientRect().top < innerHeight + NEAR_PIXELS);
    const observer = new IntersectionObserver(
      (entries) => setIsNear(entries.at(-1)?.isIntersecting === true),
      {
        root: element.current.closest("main"),
        rootMargin: `${NEAR_PIXELS}px`,
      },
    );
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return isNear;
}
