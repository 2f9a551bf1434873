// Every built-in effect gives the picture that the command does. TEST_COMMAND is the command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { openBrowser, readPng, shareDiffering } from "./browser.mjs";

const [WIDTH, HEIGHT] = [161, 97];
const folder = mkdtempSync(join(tmpdir(), "afterglow-"));
after(() => rmSync(folder, { recursive: true }));

function savePng(name, colorAt) {
    const png = new PNG({ width: WIDTH, height: HEIGHT });
    for (let i = 0; i < WIDTH * HEIGHT; i++) {
        png.data.set([...colorAt(i % WIDTH, Math.floor(i / WIDTH)), 255], i * 4);
    }
    writeFileSync(join(folder, name), PNG.sync.write(png));
}

const onDisc = (x, y) => Math.hypot(x - 60, y - 55) < 25;
const onLamp = (x, y) => Math.hypot(x - 120, y - 20) < 6;
savePng("in.png", (x, y) => onLamp(x, y) ? [255, 255, 240] : onDisc(x, y) ? [30, 200 - y, 40] : [x, 60 + y, 128 + 90 * Math.sin(x / 7 + y / 11)]);
// llvmpipe decodes 8-bit sRGB by an approximation, which steep effects magnify. At 16 bits it is exact.
execFileSync("convert", ["in.png", "-depth", "16", "PNG48:in16.png"], { cwd: folder });
savePng("depth.png", (x, y) => Array(3).fill(onDisc(x, y) ? 60 : 250 - 2 * y));
writeFileSync(join(folder, "warm.cube"), `LUT_3D_SIZE 2\n${[0, 1, 2, 3, 4, 5, 6, 7].map((i) => `${i & 1} ${(i >> 1 & 1) * 0.9} ${0.1 + (i >> 2) * 0.6}\n`).join("")}`);

// Without these, an effect would have nothing to do.
const settings = {
    "blend": "layer=depth.png mode=screen",
    "curves": "shadows=0.5",
    "exposure": "stops=0.7",
    "grade": "saturation=1.4",
    "lut": "file=warm.cube",
};
// These choose between results by a threshold, which a rounding error can cross at a few pixels.
const branching = ["depth-of-field", "dither", "fxaa", "outline", "reflections", "smaa", "ssao"];

const withPage = await openBrowser({ "/files/": folder });

test("built-in effects", (context) => withPage("/tests/blank.html", async (page) => {
    const names = await page.evaluate(async (width, height) => {
        const { Afterglow, newCanvas } = await import("/tests/page.mjs");
        const glow = window.glow = await Afterglow.create(newCanvas(width, height));
        for (const name of ["depth.png", "warm.cube"]) {
            await glow.addFile(name, await (await fetch(`/files/${name}`)).blob());
        }
        window.images = ["in.png", "depth.png"].map((name) => Object.assign(new Image(), { src: `/files/${name}` }));
        await Promise.all(window.images.map((image) => image.decode()));
        return glow.types.map(({ name }) => name);
    }, WIDTH, HEIGHT);
    assert.ok(names.length > 25);

    for (const name of names) {
        await context.test(name, async () => {
            const look = `${name} ${settings[name] ?? ""}`;
            writeFileSync(join(folder, "effect.look"), look);
            execFileSync(process.env.TEST_COMMAND, ["render", "in16.png", "depth=depth.png", "range=1,20", "-e", "effect.look", "--bits", "8", "-o", "out.png"], { cwd: folder });
            const png = await page.evaluate(async (text) => {
                const { bytesOf } = await import("/tests/page.mjs");
                window.glow.look = "";
                window.glow.look = text;
                window.glow.render(window.images[0], { depth: window.images[1], depthRange: [1, 20], time: 0, frame: 0 });
                return bytesOf(await window.glow.export());
            }, look);
            const share = shareDiffering(readPng(png), readPng(readFileSync(join(folder, "out.png"))), 2);
            assert.ok(share <= (branching.includes(name) ? 0.005 : 0), `${100 * share}% of the pixels differ`);
        });
    }
}));
