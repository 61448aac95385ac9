// The part of the Pyodide API that the site uses.

interface Stream {
  path: string;
  position: number;
}

export interface FileSystem {
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  open(path: string, flags: string | number): Stream;
  close(stream: Stream): void;
  read(
    stream: Stream,
    buffer: Uint8Array,
    offset: number,
    length: number,
    position: number,
  ): number;
  write(
    stream: Stream,
    buffer: Uint8Array,
    offset: number,
    length: number,
    position?: number,
  ): number;
  truncate(path: string, size: number): void;
  unlink(path: string): void;
  stat(path: string): { size: number; mtime: Date };
  utime(path: string, atime: number, mtime: number): void;
}

export interface PythonBytes {
  toJs(): Uint8Array<ArrayBuffer>;
  destroy(): void;
}

export type PythonModule = Record<
  string,
  (...values: unknown[]) => string | PythonBytes | undefined
>;

export interface Pyodide {
  FS: FileSystem;
  runPython(code: string): unknown;
  pyimport(name: string): PythonModule;
  unpackArchive(content: ArrayBuffer, format: string): void;
  mountNodeFS(mountPoint: string, hostPath: string): void;
}

export interface PyodideLoader {
  loadPyodide(options: object): Promise<Pyodide>;
}
