// node pack.mjs PYODIDE_URL PACKAGE_DIRECTORY OUTPUT_DIRECTORY
// Runs pack.py under Pyodide. OUTPUT_DIRECTORY must contain Pyodide's files.

const [pyodideUrl, packageDirectory, outputDirectory] = process.argv.slice(2);

try {
  /** @type {import("../scripts/pyodide").PyodideLoader} */
  const { loadPyodide } = await import(pyodideUrl);
  // A fixed hash seed fixes the order of sets, so the build is reproducible.
  const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" };
  // Without indexURL, Pyodide parses a stack trace, which fails if the path has parentheses.
  const pyodide = await loadPyodide({ env, indexURL: outputDirectory });
  pyodide.mountNodeFS("/source/gaygordons", packageDirectory);
  pyodide.mountNodeFS("/out", outputDirectory);
  pyodide.runPython(`
import sys
sys.path.insert(0, "/source")
from gaygordons.web.site.packing.pack import write_archives
write_archives()`);
} catch (error) {
  // For an uncaught error, Node.js would print Pyodide's entire minified source line.
  console.error(String(error));
  process.exit(1);
}

export {};
