// build.py writes release.js. Paths are relative to this directory.

export const PYODIDE_PATH: string;
/** The size in bytes of each file that Python needs. */
export const DOWNLOAD_SIZES: Record<string, number>;
/** The hash of messages.d.ts. A stored view with another hash cannot be rendered. */
export const VIEW_SCHEMA_HASH: string;
