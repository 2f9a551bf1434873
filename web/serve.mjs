// node serve.mjs FOLDER [PORT]: serves static files on the loopback address.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";

const types = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
};

/** `folders` maps the start of a URL's path, such as "/", to a folder. The first that fits is used. */
export async function serve(folders, port = 0) {
    const server = createServer(async (request, response) => {
        try {
            const path = normalize(decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname));
            const [start, folder] = Object.entries(folders).find(([prefix]) => path.startsWith(prefix));
            const file = join(folder, path.slice(start.length), path.endsWith("/") ? "index.html" : "");
            const body = await readFile(file);
            response.writeHead(200, { "Content-Type": types[extname(file)] ?? "application/octet-stream" }).end(body);
        } catch {
            response.writeHead(404).end();
        }
    });
    await once(server.listen(port, "127.0.0.1"), "listening");
    return { server, url: `http://127.0.0.1:${server.address().port}` };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
    const { url } = await serve({ "/": process.argv[2] }, Number(process.argv[3] ?? 0));
    console.log(`Open ${url}/ in a browser. Ctrl-C stops the server.`);
}
