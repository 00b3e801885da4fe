/** What stands between two notices. */
export const RULE: string;
/** The name, version and licence text of the package in a folder. */
export function noticeOf(dir: string): string;
