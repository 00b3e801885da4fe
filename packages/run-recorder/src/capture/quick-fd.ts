import { constants, fstatSync, openSync, statfsSync } from "node:fs";

/** statfs's numbers for ext4, XFS, Btrfs, ZFS, tmpfs and overlayfs. A network disk can hang. */
const LOCAL_DISKS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0x01021994, 0x794c7630];

/** A descriptor for the same destination whose writes do not wait for a reader or a server, where Linux has one. */
export function quickFdOf(fd: number): number | undefined {
  const path = `/proc/self/fd/${fd}`;
  try {
    const stats = fstatSync(fd);
    // Opened anew, a pipe is non-blocking for us alone.
    if (stats.isFIFO()) return openSync(path, constants.O_WRONLY | constants.O_NONBLOCK);
    return stats.isFile() && LOCAL_DISKS.includes(statfsSync(path).type) ? fd : undefined;
  } catch {
    return undefined;
  }
}
