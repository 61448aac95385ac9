// Interrupts a save of indexeddb-sync.js after each of its write requests in turn, without Python.

import { IndexedDbSync } from "./indexeddb-sync.js";
import { PAGE_BYTES } from "./paged-directory.js";

const encodePages = (letters) =>
  new TextEncoder().encode(letters.replace(/./g, (letter) => letter.repeat(PAGE_BYTES)));

// Writes are dropped once this reaches 0.
let remainingWriteCount = Infinity;
for (const name of ["put", "delete", "clear"]) {
  const original = IDBObjectStore.prototype[name];
  IDBObjectStore.prototype[name] = function (...values) {
    if (remainingWriteCount-- > 0) original.apply(this, values);
  };
}

/** Simulates a new tab. `files` is a fake of Emscripten's file system. */
function openTab() {
  const files = new Map();
  const resizeFile = (path, size) => {
    const bytes = new Uint8Array(size);
    bytes.set(files.get(path).subarray(0, size));
    files.set(path, bytes);
  };
  const fileSystem = {
    mkdirTree() {},
    utime() {},
    close() {},
    readdir: () => [...files.keys()].map((path) => path.split("/").pop()),
    stat: (path) => ({ size: files.get(path).length, mtime: new Date(0) }),
    unlink: (path) => files.delete(path),
    truncate: resizeFile,
    open(path) {
      if (!files.has(path)) files.set(path, new Uint8Array());
      return { path };
    },
    read({ path }, buffer, _, length, offset) {
      const bytes = files.get(path).subarray(offset, offset + length);
      buffer.set(bytes);
      return bytes.length;
    },
    write({ path }, bytes, _, length, offset) {
      if (offset + length > files.get(path).length) resizeFile(path, offset + length);
      files.get(path).set(bytes, offset);
    },
  };
  const sync = new IndexedDbSync(fileSystem, { DATA_DIRECTORY: "/games" });

  /** Writes only the pages that differ from `target`, as SQLite does. */
  function writeFiles(target) {
    for (const name of fileSystem.readdir())
      if (!(name in target)) fileSystem.unlink(`/games/${name}`);
    for (const [name, letters] of Object.entries(target)) {
      const stream = fileSystem.open(`/games/${name}`);
      for (const [page, letter] of [...letters].entries()) {
        const isSame = files.get(stream.path)[page * PAGE_BYTES] === letter.charCodeAt(0);
        if (!isSame)
          fileSystem.write(stream, encodePages(letter), 0, PAGE_BYTES, page * PAGE_BYTES);
      }
      fileSystem.truncate(stream.path, letters.length * PAGE_BYTES);
    }
  }
  const hasFiles = (target) =>
    files.size === Object.keys(target).length &&
    Object.entries(target).every(([name, letters]) => {
      return indexedDB.cmp(files.get(`/games/${name}`) ?? 0, encodePages(letters)) === 0;
    });

  return {
    save: (target) => sync.runInTransaction(() => writeFiles(target)),
    matchFiles: (targets) => sync.runInTransaction(() => targets.map(hasFiles)),
  };
}

async function runStoreRequest(createRequest) {
  const openRequest = indexedDB.open("gaygordons", 1);
  openRequest.onupgradeneeded = () => openRequest.result.createObjectStore("files");
  await new Promise((resolve) => openRequest.addEventListener("success", resolve));
  const transaction = openRequest.result.transaction("files", "readwrite");
  const request = createRequest(transaction.objectStore("files"));
  await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  openRequest.result.close();
  return request?.result;
}

async function resetStore(files, format) {
  await runStoreRequest((store) => store.clear());
  if (format === "pages") return openTab().save(files);
  await runStoreRequest((store) => {
    store.put(7, "/revision");
    for (const [name, letters] of Object.entries(files)) {
      store.put({ content: encodePages(letters), time: 0 }, `/games/${name}`);
    }
  });
}

/** Returns the state that a new tab loads. Its own save stops after `writeLimit` writes. */
async function readState(before, after, writeLimit) {
  remainingWriteCount = writeLimit;
  const [isBefore, isAfter] = await openTab().matchFiles([before, after]);
  return isBefore ? "before" : isAfter ? "after" : "neither";
}

/** For each write limit from 0 to a complete save, returns the state that later tabs load. */
export async function interruptAtEachWrite(before, after, format) {
  const outcomes = [];
  for (let writeLimit = 0, isComplete = false; !isComplete; writeLimit++) {
    await resetStore(before, format);
    remainingWriteCount = writeLimit;
    await openTab().save(after);
    isComplete = remainingWriteCount >= 0;
    // The first tab's recovery is also interrupted. The second tab's is not.
    const states = [
      await readState(before, after, writeLimit >> 1),
      await readState(before, after, Infinity),
    ];
    const pageCount = Object.values(states[0] === "before" ? before : after).join("").length;
    const recordCount = await runStoreRequest((store) => store.count());
    if (states[0] !== states[1]) outcomes.push(states.join(", then "));
    else
      outcomes.push(
        recordCount === pageCount + Math.sign(pageCount) ? states[0] : "orphan records",
      );
  }
  return outcomes;
}
