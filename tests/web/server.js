// A file server that does as GitHub Pages does: the site is under a sub-path, and is compressed.

import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const folder = process.env.TICKSCOPE_SITE_FOLDER;
const files = new Map(readdirSync(folder).map((name) => [name, gzipSync(readFileSync(join(folder, name)))]));
const bytesOf = (isWanted) => [...files].reduce((sum, [name, bytes]) => sum + (isWanted(name) ? bytes.length : 0), 0);
export const isInterpreter = (name) => name.includes("interpreter");
export const FIRST_LOAD_BYTES = bytesOf((name) => !isInterpreter(name));
export const INTERPRETER_BYTES = bytesOf(isInterpreter);

const SUB_PATH = "/some/project/";
const NO_MODULE = "no-module/";
const NO_INTERPRETER = "no-interpreter/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".png": "image/png",
};

/** An article that has the site in an iframe, and gives it only the right to run scripts. */
function article(query) {
  return `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; height: 3000px">
    <iframe src="${query.get("site")}" width="1100" height="680" style="border: 0" sandbox="allow-scripts"></iframe>`;
}

export async function serve() {
  /** Every file that was asked for. A page's own list of requests may lack its Worker's. */
  const served = [];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    // Pages allows this too, and a sandboxed iframe needs it.
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (pathname === "/article") {
      return response.writeHead(200, { "Content-Type": "text/html" }).end(article(searchParams));
    }
    const name = pathname.endsWith("/") ? "index.html" : basename(pathname);
    served.push(name);
    const bytes = files.get(name);
    const isWithheld =
      (pathname.includes(NO_MODULE) && name.endsWith(".wasm")) || (pathname.includes(NO_INTERPRETER) && isInterpreter(name));
    if (!pathname.startsWith(SUB_PATH) || !bytes || isWithheld) {
      return response.writeHead(404).end();
    }
    response.writeHead(200, { "Content-Type": TYPES[extname(name)], "Content-Encoding": "gzip" }).end(bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  const site = origin + SUB_PATH;
  return { origin, site, siteWithNoModule: site + NO_MODULE, siteWithNoInterpreter: site + NO_INTERPRETER, served, close };
}
