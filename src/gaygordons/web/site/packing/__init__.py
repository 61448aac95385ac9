"""Runs under Pyodide, in Node.js, while the site is built."""
