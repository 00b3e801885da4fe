// The build makes this module from page-script.ts and the style sheets: see tsdown.config.js.

export const SCRIPT: string;
export const STYLES: string;
