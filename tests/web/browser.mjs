// A real browser with the build served to it. TEST_BROWSER=firefox chooses Firefox, under Xvfb.
import assert from "node:assert/strict";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";
import { serve } from "../../web/serve.mjs";
import { launchChromium, launchFirefox } from "./launch.mjs";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const isFirefox = process.env.TEST_BROWSER === "firefox";

/** Opens a browser for the tests of one file. */
export async function openBrowser(folders = {}) {
    const { server, url } = await serve({
        ...folders,
        "/build/": `${root}build-web`,
        "/three/": `${root}node_modules/three/build`,
        "/tests/": `${root}tests/web`,
    });
    const browser = await (isFirefox ? launchFirefox() : launchChromium("swiftshader"));
    after(async () => {
        await browser.close();
        server.close();
    });

    /** Runs `use` on a new page, and fails if that has an uncaught error or a WebGL error. */
    return async function withPage(path, use, viewport = { width: 800, height: 600 }) {
        const page = await browser.newPage();
        page.setDefaultTimeout(180_000);
        const faults = [];
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("console", (message) => /INVALID_|WebGL warning/.test(message.text()) && faults.push(message.text()));
        try {
            await page.setViewport(viewport);
            await page.goto(url + path);
            const result = await use(page, faults);
            assert.deepEqual(faults, []);
            return result;
        } finally {
            await page.close();
        }
    };
}

export function readPng(bytes) {
    return PNG.sync.read(Buffer.from(bytes));
}

/** The share of pixels that are more than `codes` apart. Colour counts as much as it shows. */
export function shareDiffering(a, b, codes) {
    assert.deepEqual([a.width, a.height], [b.width, b.height]);
    let differing = 0;
    for (let at = 0; at < a.data.length; at += 4) {
        const shown = (image, c) => image.data[at + c] * (c === 3 ? 1 : image.data[at + 3] / 255);
        differing += [0, 1, 2, 3].some((c) => Math.abs(shown(a, c) - shown(b, c)) > codes);
    }
    return differing / (a.width * a.height);
}
