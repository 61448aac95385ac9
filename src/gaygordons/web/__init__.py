"""The browser front end: the local server, the API, the page and the static site."""
