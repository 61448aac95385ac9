// A directory of Pyodide's in-memory file system, with dirty tracking per 4 KB page.

/**
 * @typedef {Record<string, { size: number, time: number }>} FileListing Each file, by its path.
 * @typedef {[path: string, page: number]} PageKey
 */

// SQLite's page size.
export const PAGE_BYTES = 4096;
// O_RDWR | O_CREAT, for which Emscripten has no mode string.
const READ_WRITE_CREATE_FLAGS = 66;

export class PagedDirectory {
  /** @type {Map<string, Set<number>>} */
  #dirtyPages = new Map();
  #fileSystem;
  #path;

  /**
   * @param {import("./pyodide").FileSystem} fileSystem
   * @param {string} path
   */
  constructor(fileSystem, path) {
    this.#fileSystem = fileSystem;
    this.#path = path;
    fileSystem.mkdirTree(path);
    // Intercept writes, because Emscripten's own tracking does not report the file offset.
    const write = fileSystem.write;
    fileSystem.write = (stream, bytes, offset, length, position) => {
      const start = position ?? stream.position;
      const pages = this.#dirtyPages.get(stream.path) ?? new Set();
      for (let page = Math.floor(start / PAGE_BYTES); page * PAGE_BYTES < start + length; page++)
        pages.add(page);
      this.#dirtyPages.set(stream.path, pages);
      return write(stream, bytes, offset, length, position);
    };
  }

  listFiles() {
    /** @type {FileListing} */
    const files = {};
    for (const name of this.#fileSystem.readdir(this.#path)) {
      if (name === "." || name === "..") continue;
      const { size, mtime } = this.#fileSystem.stat(`${this.#path}/${name}`);
      files[`${this.#path}/${name}`] = { size, time: mtime.getTime() };
    }
    return files;
  }

  /**
   * Returns the dirty pages, including every page of a file that is not in `knownFiles`.
   * @param {FileListing} knownFiles
   * @returns {PageKey[]}
   */
  getDirtyPages(knownFiles) {
    return Object.entries(this.listFiles()).flatMap(([path, { size }]) => {
      const pageCount = Math.ceil(size / PAGE_BYTES);
      const pages =
        path in knownFiles ? (this.#dirtyPages.get(path) ?? []) : Array(pageCount).keys();
      return [...pages]
        .filter((page) => page < pageCount)
        .map((page) => /** @type {PageKey} */ ([path, page]));
    });
  }

  clearDirtyPages() {
    this.#dirtyPages.clear();
  }

  /** @param {PageKey} key */
  readPage([path, page]) {
    const bytes = new Uint8Array(PAGE_BYTES);
    const stream = this.#fileSystem.open(path, "r");
    const length = this.#fileSystem.read(stream, bytes, 0, PAGE_BYTES, page * PAGE_BYTES);
    this.#fileSystem.close(stream);
    return bytes.subarray(0, length);
  }

  /**
   * Updates the directory from listing `before` to `after`. A file in neither is not modified.
   * @param {FileListing} before
   * @param {FileListing} after
   * @param {[PageKey, Uint8Array][]} pages
   */
  applySnapshot(before, after, pages) {
    for (const path in this.listFiles()) {
      if (path in before && !(path in after)) this.#fileSystem.unlink(path);
    }
    for (const [path, { size, time }] of Object.entries(after)) {
      const stream = this.#fileSystem.open(path, READ_WRITE_CREATE_FLAGS);
      for (const [[file, page], bytes] of pages) {
        if (file === path)
          this.#fileSystem.write(stream, bytes, 0, bytes.length, page * PAGE_BYTES);
      }
      this.#fileSystem.close(stream);
      // Truncate last, because an interrupted save may have left pages beyond the end.
      this.#fileSystem.truncate(path, size);
      this.#fileSystem.utime(path, time, time);
    }
    this.clearDirtyPages();
  }
}
