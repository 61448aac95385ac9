// The part of the Node.js API that pack.mjs uses.
declare const process: { argv: string[]; exit(status: number): never };
