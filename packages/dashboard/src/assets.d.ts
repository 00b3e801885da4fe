// The build makes this module from main.tsx and the style sheets: see tsdown.config.js.

/** Draws the dashboard into the body of the page. It asks for nothing but `api/` beside that page. */
export const SCRIPT: string;
export const STYLES: string;
