// Persists Python's data directory in IndexedDB. Each tab works on its own in-memory copy.
//
// Each command runs in one exclusive IndexedDB transaction: the copy is updated, the command runs,
// and its dirty pages are committed before the response is sent.
//
// Transactions should be atomic, but if a worker is terminated in the middle of one, Safari
// before about 18.5 commits the requests made so far (https://webkit.org/b/288682). So a save
// first writes one record with all its changes, the journal, and deletes it last. A tab that
// finds a journal finishes the save. docs/formats.md describes the records.

import { PAGE_BYTES, PagedDirectory } from "./paged-directory.js";
import { SYNC_NOTICES } from "./storage-errors.js";

/**
 * @import { PageKey, FileListing } from "./paged-directory.js"
 * @typedef {"full" | "refused" | null} SaveError Why the last command could not be stored.
 * @typedef {{ id: number, writes: number, files: FileListing }} Revision
 *
 * @typedef {object} Journal
 * @property {Revision} head
 * @property {[PageKey, Uint8Array][]} pages
 * @property {string[]} shrunk The files that have records to delete.
 */

const STORE_NAME = "files";
const REVISION_KEY = "/revision";
const JOURNAL_KEY = "/journal";

export class IndexedDbSync {
  /** @type {SaveError} */
  saveError = null;
  /** @type {IDBDatabase | null} */
  #database = null;
  // Detects whether another tab has saved since this tab's last load.
  #revisionTag = getRevisionTag(undefined);
  #revision = createRevision();
  #directory;
  #bridge;

  /**
   * @param {import("./pyodide").FileSystem} fileSystem
   * @param {import("./pyodide").PythonModule} bridge
   */
  constructor(fileSystem, bridge) {
    this.#directory = new PagedDirectory(fileSystem, String(bridge.DATA_DIRECTORY));
    this.#bridge = bridge;
  }

  /**
   * Runs `command` even if storage fails. Its changes are then saved with a later command's.
   * @template Result
   * @param {() => Result} command
   */
  async runInTransaction(command) {
    /** @param {unknown} error */
    const handleError = (error) => this.#handleStorageError(error);
    const tryLoadChanges = () => this.#loadChanges().catch(handleError);
    // Retry once: the browser may have closed the connection, as Safari does in a background tab.
    const loaded = (await tryLoadChanges()) ?? (await tryLoadChanges());
    const result = command();
    if (loaded) await this.#saveChanges(loaded.store, loaded.journal).catch(handleError);
    return result;
  }

  async #loadChanges() {
    this.#database ??= await openDatabase();
    const transaction = this.#database.transaction(STORE_NAME, "readwrite", {
      durability: "strict",
    });
    const store = transaction.objectStore(STORE_NAME);
    /** @type {Journal | undefined} */
    const journal = await awaitRequest(store.get(JOURNAL_KEY));
    /** Release 1.1 stored a number here. @type {Revision | number | undefined} */
    const head = journal?.head ?? (await awaitRequest(store.get(REVISION_KEY)));
    if (getRevisionTag(head) === this.#revisionTag) return { store, journal };

    if (head === undefined) {
      this.#revision = createRevision();
      this.#bridge.set_notice(SYNC_NOTICES.erased);
    } else if (typeof head === "number") {
      this.#adoptRevision(...convertLegacyFiles(await readAllRecords(store)));
    } else {
      const pages = (await readAllRecords(store)).filter(([key]) => Array.isArray(key));
      this.#adoptRevision(head, [...pages, ...(journal?.pages ?? [])]);
    }
    this.#revisionTag = getRevisionTag(head);
    return { store, journal };
  }

  /**
   * Applies another tab's revision. This tab's unsaved changes are first written to a copy.
   * @param {Revision} head
   * @param {[PageKey, Uint8Array][]} pages
   */
  #adoptRevision(head, pages) {
    const localRevision = this.#revision;
    const wasErased = localRevision.writes > 0 && localRevision.id !== head.id;
    if (wasErased || this.#directory.getDirtyPages(localRevision.files).length) {
      this.#bridge.copy_unsaved_database();
      this.#bridge.set_notice(wasErased ? SYNC_NOTICES.recreated : SYNC_NOTICES.conflict);
    }
    this.#directory.applySnapshot(wasErased ? {} : localRevision.files, head.files, pages);
    this.#revision = head;
  }

  /**
   * @param {IDBObjectStore} store
   * @param {Journal} [unfinishedJournal] The journal of an interrupted save.
   */
  async #saveChanges(store, unfinishedJournal) {
    const journal = this.#buildJournal();
    if (unfinishedJournal) applyJournal(store, unfinishedJournal);
    if (journal) {
      store.put(journal, JOURNAL_KEY);
      applyJournal(store, journal);
    }
    if (unfinishedJournal || journal) await awaitCommit(store.transaction);
    if (journal) {
      this.#revision = journal.head;
      this.#revisionTag = getRevisionTag(journal.head);
    }
    this.#directory.clearDirtyPages();
    this.saveError = null;
  }

  /** @returns {Journal | null} */
  #buildJournal() {
    const { id, writes, files: previousFiles } = this.#revision;
    const files = this.#directory.listFiles();
    // A first save stores every page, and deletes any whole files of release 1.1.
    const dirtyPages = this.#directory.getDirtyPages(writes ? previousFiles : {});
    const shrunk = Object.keys(previousFiles).filter(
      (path) => !writes || (files[path]?.size ?? -1) < previousFiles[path].size,
    );
    if (!dirtyPages.length && !shrunk.length) return null;
    const head = { id, writes: writes + 1, files };
    return { head, shrunk, pages: dirtyPages.map((key) => [key, this.#directory.readPage(key)]) };
  }

  /** @param {unknown} error */
  #handleStorageError(error) {
    if (!(error instanceof DOMException)) throw error;
    this.saveError = error.name === "QuotaExceededError" ? "full" : "refused";
    this.#database?.close();
    this.#database = null;
  }
}

/**
 * Writes the journal's changes to their records. Idempotent.
 * @param {IDBObjectStore} store
 * @param {Journal} journal
 */
function applyJournal(store, { head, pages, shrunk }) {
  for (const path of shrunk) {
    const pageCount = Math.ceil((head.files[path]?.size ?? 0) / PAGE_BYTES);
    store.delete(IDBKeyRange.bound([path, pageCount], [path, Infinity]));
    store.delete(path);
  }
  for (const [key, bytes] of pages) store.put(bytes, key);
  store.put(head, REVISION_KEY);
  store.delete(JOURNAL_KEY);
}

/** @returns {Revision} */
function createRevision() {
  return { id: Math.random(), writes: 0, files: {} };
}

/** @param {Revision | number | undefined} head */
function getRevisionTag(head) {
  return typeof head === "object" ? `${head.id} ${head.writes}` : `${head}`;
}

/**
 * @param {IDBObjectStore} store
 * @returns {Promise<[any, any][]>}
 */
async function readAllRecords(store) {
  const [keys, values] = await Promise.all([
    awaitRequest(store.getAllKeys()),
    awaitRequest(store.getAll()),
  ]);
  return keys.flatMap((key, index) => (key === REVISION_KEY ? [] : [[key, values[index]]]));
}

/**
 * @param {[string, { content: Uint8Array, time: number }][]} files As release 1.1 stored them.
 * @returns {[Revision, [PageKey, Uint8Array][]]}
 */
function convertLegacyFiles(files) {
  const head = createRevision();
  for (const [path, { content, time }] of files) head.files[path] = { size: content.length, time };
  return [head, files.map(([path, { content }]) => [[path, 0], content])];
}

async function openDatabase() {
  if (!self.indexedDB) throw new DOMException("IndexedDB is switched off", "NotSupportedError");
  const request = indexedDB.open("gaygordons", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE_NAME);
  const database = await awaitRequest(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function awaitRequest(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function awaitCommit(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
  });
}
