/** build.py puts this at the top of service-worker.js. `files` gives each one's checksum. */
declare const RELEASE: { name: string; page: string; files: Record<string, string> };
