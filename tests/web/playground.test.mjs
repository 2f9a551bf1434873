// The playground and the C demos, driven by real keys and clicks.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { openBrowser, readPng, root, shareDiffering } from "./browser.mjs";

const folder = mkdtempSync(join(tmpdir(), "afterglow-"));
after(() => rmSync(folder, { recursive: true }));
const withPage = await openBrowser();

function save(name, contents) {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
}

const photograph = new PNG({ width: 120, height: 80 });
photograph.data.forEach((_, at) => photograph.data[at] = [at / 4 % 120 * 2, at / 160, 200 - at / 200, 255][at % 4]);
const photographPath = save("in.png", PNG.sync.write(photograph));

/** The bytes of the file that `act` makes the page download. */
async function downloadOf(page, act) {
    await page.evaluate(() => {
        window.downloaded = new Promise((resolve) => {
            URL.createObjectURL = (blob) => resolve(blob) ?? "blob:";
        });
        HTMLAnchorElement.prototype.click = () => undefined;
    });
    await act();
    return Buffer.from(await page.evaluate(async () => [...new Uint8Array(await (await window.downloaded).arrayBuffer())]));
}

const waitForLook = (page, pattern) => page.waitForFunction((text) => document.getElementById("look").value.match(text), {}, pattern.source);
const twoFrames = (page) => page.evaluate(() => new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame)));
const pictureOf = async (page, selector) => readPng(await twoFrames(page).then(async () => (await page.$(selector)).screenshot()));
const colorsOf = ({ data }) => new Set(new Uint32Array(Uint8Array.from(data).buffer)).size;

async function openFiles(page, ...paths) {
    await waitForLook(page, /bloom/);
    await (await page.$("#open")).uploadFile(...paths);
}

test("a look made by keyboard alone is saved, and the command renders it alike", () => withPage("/build/site/", async (page) => {
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await openFiles(page, photographPath);
    await waitForLook(page, /^version 1\n$/);
    const press = async (selector, ...keys) => {
        await page.focus(selector);
        for (const key of keys) {
            await page.keyboard.press(key);
        }
    };
    for (const name of ["grain", "vignette", "blur", "exposure"]) {
        await page.select("#effect", name);
        await press("#add button", "Enter");
    }
    await press('[aria-label="Move up: exposure"]', "Enter", "Enter", "Enter");
    await press('[aria-label="Use blur"]', " ");
    await press('[type=range][aria-label="stops"]', "ArrowLeft", "ArrowLeft", "ArrowLeft");
    await waitForLook(page, /^version 1\nexposure stops=-[\d.]+\ngrain\nvignette\n# blur\n$/);

    save("my.look", await downloadOf(page, () => press("#save-look", "Enter")));
    const png = readPng(await downloadOf(page, () => press("#width", "Enter")));
    execFileSync(process.env.TEST_COMMAND, ["render", "in.png", "-e", "my.look", "-o", "out.png"], { cwd: folder });
    assert.equal(shareDiffering(png, readPng(readFileSync(join(folder, "out.png"))), 2), 0);
    assert.ok(shareDiffering(png, photograph, 2) > 0.5);

    await press("#width", "End", "0");
    const poster = readPng(await downloadOf(page, () => press("#width", "Enter")));
    assert.deepEqual([poster.width, poster.height], [1200, 800]);
    assert.deepEqual(requests.filter((url) => !/^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(url)), []);
}));

test("at a phone's width, it fits, compares with the original, and shows a pass", () => withPage("/build/site/", async (page) => {
    await waitForLook(page, /bloom/);
    await page.click("#play");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const result = await pictureOf(page, "#frame");
    assert.ok(colorsOf(result) > 1000);

    await page.click("#compare");
    await page.waitForSelector("#original", { visible: true });
    const compared = await pictureOf(page, "#frame");
    const half = (picture, left) => {
        const part = new PNG({ width: 150, height: picture.height });
        PNG.bitblt(picture, part, left, 0, 150, picture.height);
        return part;
    };
    assert.ok(shareDiffering(half(result, 0), half(compared, 0), 2) > 0.5);
    assert.equal(shareDiffering(half(result, 175), half(compared, 175), 1), 0);

    await page.click("#compare");
    await page.click("details:has(#passes) summary");
    await page.click("#passes li:nth-child(2) button");
    assert.ok(shareDiffering(result, await pictureOf(page, "#frame"), 2) > 0.5);
}, { width: 360, height: 740 }));

test("a shader's names stay text, and a mistake is shown while the last good look runs on", () => withPage("/build/site/", async (page) => {
    const header = { DESCRIPTION: "<img src=x>", INPUTS: [{ NAME: "level", TYPE: "float", DEFAULT: 1, MIN: 0, MAX: 1, LABEL: "<i>" }] };
    await openFiles(page, save("<b>.fs", `/*${JSON.stringify(header)}*/ void main() { gl_FragColor = vec4(0, level, 0, 1); }`));
    await waitForLook(page, /<b>\.fs/);
    await page.focus("#look");
    await page.keyboard.type("<u>blom");
    await page.waitForSelector("#message.failed");
    assert.match(await page.$eval("#message", (message) => message.textContent), /<u>blom/);
    assert.match(await page.$eval("#effects", (list) => list.textContent), /<b>\.fs<img src=x>/);
    assert.equal(await page.$("main :is(b, i, u, img)"), null);
    const { data, width } = await pictureOf(page, "#frame");
    assert.deepEqual([...data.subarray((20 * width + 20) * 4).subarray(0, 3)], [0, 255, 0]);
}, { width: 400, height: 500 }));

const demos = readdirSync(`${root}build-web/site/demos`).filter((name) => name.endsWith(".js")).map((name) => name.slice(0, -3));
assert.ok(demos.length > 0);

for (const demo of demos) {
    test(`the C demo ${demo} draws, and F12 saves a screenshot`, () => withPage(`/build/site/demo.html?${demo}`, async (page) => {
        await page.waitForFunction(() => document.title !== "Afterglow demos");
        assert.equal(await page.$eval("nav [aria-current]", (link) => link.textContent), demo);
        await twoFrames(page);
        await twoFrames(page);
        const png = readPng(await downloadOf(page, () => page.keyboard.press("F12")));
        const box = await page.$eval("#canvas", ({ clientWidth, clientHeight }) => [clientWidth, clientHeight]);
        assert.deepEqual([png.width, png.height], box);
        assert.ok(colorsOf(png) > 20);
    }, { width: 420, height: 380 }));
}
