// The npm package, through its public calls. Pixels are checked against arithmetic.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { openBrowser, readPng, root, shareDiffering } from "./browser.mjs";

const withPage = await openBrowser();

/** Runs `body` in a new page, with the exports of page.mjs. */
const inPage = (body) => withPage("/tests/blank.html", (page) => page.evaluate(`import("/tests/page.mjs").then(${body})`));

const toLinear = (code) => code <= 10.31 ? code / 255 / 12.92 : ((code / 255 + 0.055) / 1.055) ** 2.4;
const toCode = (light) => 255 * (light <= 0.0031308 ? light * 12.92 : 1.055 * Math.min(light, 1) ** (1 / 2.4) - 0.055);
const ramp = (x, y) => [x * 5 % 256, y * 9 % 256, (x + 3 * y) % 256, 255];
const darker = (x, y) => ramp(x, y).map((code, c) => c < 3 ? toCode(toLinear(code) / 2) : code);

function assertPixels({ width, height, data }, size, colorAt, codes = 1) {
    assert.deepEqual([width, height], size);
    for (let i = 0; i < width * height; i++) {
        const [got, wanted] = [[...data.slice(i * 4, i * 4 + 4)], colorAt(i % width, Math.floor(i / width))];
        assert.ok(got.every((code, c) => Math.abs(code - wanted[c]) <= codes), `pixel ${i} is ${got}, not ${wanted}`);
    }
}

test("a screenshot is right after the page has been composited, and so is the screen", () => withPage("/tests/blank.html", async (page) => {
    const png = await page.evaluate(async () => {
        const { Afterglow, newCanvas, paint, ramp, nextFrame, bytesOf } = await import("/tests/page.mjs");
        const glow = await Afterglow.create(newCanvas(37, 23));
        glow.look = "exposure stops=-1";
        glow.render(paint(37, 23, ramp));
        await nextFrame().then(nextFrame).then(nextFrame);
        return bytesOf(await glow.screenshot());
    });
    assertPixels(readPng(png), [37, 23], darker);
    assertPixels(readPng(await page.screenshot({ clip: { x: 0, y: 0, width: 37, height: 23 } })), [37, 23], darker);
}));

test("transparency is straight in a file, and blends on the page", () => withPage("/tests/blank.html", async (page) => {
    const png = await page.evaluate(async () => {
        const { Afterglow, newCanvas, paint, bytesOf } = await import("/tests/page.mjs");
        document.body.style.background = "rgb(0 0 200)";
        const glow = await Afterglow.create(newCanvas(9, 7));
        glow.render(paint(9, 7, () => [255, 128, 0, 64]));
        return bytesOf(await glow.screenshot());
    });
    assertPixels(readPng(png), [9, 7], () => [255, 128, 0, 64]);
    assertPixels(readPng(await page.screenshot({ clip: { x: 0, y: 0, width: 9, height: 7 } })), [9, 7], () => [64, 32, 150, 255]);
}));

test("images, bitmaps, canvases, video frames and textures give the same picture", async () => {
    const pictures = await inPage(async ({ Afterglow, newCanvas, paint, ramp, pixelsOf }) => {
        const pixels = paint(37, 23, ramp);
        const canvas = newCanvas(37, 23);
        canvas.getContext("2d").putImageData(pixels, 0, 0);
        const image = Object.assign(new Image(), { src: canvas.toDataURL() });
        await image.decode();
        const glow = await Afterglow.create(newCanvas(37, 23));
        const { gl } = glow;
        const texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        glow.look = "exposure stops=-1";
        const frame = new VideoFrame(canvas, { timestamp: 0 });
        const results = [];
        for (const source of [image, await createImageBitmap(pixels), canvas, frame, { texture, width: 37, height: 23, format: "srgba8" }]) {
            glow.render(source);
            results.push(pixelsOf(await glow.read()));
        }
        frame.close();
        return results;
    });
    assert.equal(pictures.length, 5);
    pictures.forEach((picture) => assertPixels(picture, [37, 23], darker));
});

test("a playing video is uploaded in each frame", async () => {
    const colors = await inPage(async ({ Afterglow, newCanvas, nextFrame }) => {
        const camera = newCanvas(32, 16).getContext("2d");
        const video = Object.assign(document.createElement("video"), { muted: true, srcObject: camera.canvas.captureStream() });
        const glow = await Afterglow.create(newCanvas(32, 16));
        void video.play();
        const seen = [];
        for (const [fill, channel] of [["#f00", 0], ["#00f", 2]]) {
            camera.fillStyle = fill;
            let color = [0, 0, 0];
            for (let tries = 0; tries < 600 && color[channel] < 200; tries++) {
                camera.fillRect(0, 0, 32, 16);
                await nextFrame();
                if (video.readyState >= video.HAVE_CURRENT_DATA) {
                    glow.render(video);
                    ({ color } = await glow.pick(5, 5));
                }
            }
            seen.push(color.map((code) => Math.round(code / 255)));
        }
        return seen;
    });
    assert.deepEqual(colors, [[1, 0, 0, 1], [0, 0, 1, 1]]);
});

test("effects are set, switched, moved and removed, and the look says so", async () => {
    const { looks, threshold, picture, stale } = await inPage(async ({ Afterglow, newCanvas, paint, ramp, pixelsOf, messageOf }) => {
        const glow = await Afterglow.create(newCanvas(37, 23));
        glow.look = "\ufeffbloom\r\n\r\nvignette # dark\r\n";
        const [bloom, vignette] = glow.effects;
        bloom.set("threshold", 0.5);
        bloom.enabled = false;
        const exposure = glow.add("exposure");
        exposure.set("stops", "0@0s..-2@2s");
        exposure.moveTo(0);
        const looks = [glow.look];
        vignette.remove();
        glow.render(paint(37, 23, ramp), { time: 1 });
        return {
            looks: [...looks, glow.look],
            threshold: glow.effect("bloom").get("threshold"),
            picture: pixelsOf(await glow.read()),
            stale: await messageOf(() => vignette.get("mix")),
        };
    });
    const both = "version 1\nexposure stops=0@0s..-2@2s\n# bloom threshold=0.5\n";
    assert.deepEqual(looks, [`${both}vignette\n`, both]);
    assert.equal(threshold, "0.5");
    assert.match(stale, /no longer in the look/);
    assertPixels(picture, [37, 23], darker);
});

test("a mistake throws the engine's message, and changes nothing", async () => {
    const messages = await inPage(async ({ Afterglow, newCanvas, paint, ramp, messageOf }) => {
        const glow = await Afterglow.create(newCanvas(9, 7));
        const image = paint(9, 7, ramp);
        glow.look = "blur";
        const scene = { camera: { projection: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -1, 0] }, draw: () => null.x };
        const said = [];
        for (const mistake of [
            () => glow.screenshot(),
            () => glow.look = "vignette\nblom",
            () => glow.look = "lut file=100%s.cube",
            () => glow.effect("blur").set("sigmo", 1),
            () => glow.render(new Image()),
            () => glow.render(scene),
            () => glow.render(image) ?? glow.read({ x: 5, y: 0, width: 5, height: 1 }),
            () => glow.export({ width: 70000 }),
            () => glow.export({ type: "image/gif" }),
        ]) {
            said.push(await messageOf(mistake));
        }
        said.push(glow.look);
        glow.define({ name: "broken", glsl: "\nvec4 effect(vec4 color, vec2 uv) { return colour; }" });
        glow.look = "broken";
        said.push(await messageOf(() => glow.render(image)));
        glow.look = "fog";
        said.push(await messageOf(() => glow.render(image)));
        glow.dispose();
        return [...said, await messageOf(() => glow.render(image))];
    });
    const wanted = [
        /^AfterglowError: there is no frame yet/, /^AfterglowError: .*2.*blom.*bloom/s, /100%s\.cube.*addFile/, /sigmo.*sigma/s,
        /no pixels yet/, /^TypeError/, /cannot read 5x1 at \(5, 0\)/, /65500/, /image\/gif.*image\/png/, /^version 1\nblur\n$/,
        /broken:2.*colour/s, /fog.*depth/s, /disposed/,
    ];
    assert.equal(messages.length, wanted.length);
    messages.forEach((message, index) => assert.match(message, wanted[index]));
});

test("the page's own effects and textures outlive the loading of the importer, which waits until it is needed", async () => {
    const { before, after, fetched, shader } = await inPage(async ({ Afterglow, newCanvas, paint, ramp, pixelsOf }) => {
        const importerFiles = () => performance.getEntriesByType("resource").filter(({ name }) => /importer/.test(name)).length;
        const glow = await Afterglow.create(newCanvas(37, 23));
        glow.define({
            name: "scale",
            params: [{ name: "by", type: "int", initial: "one", choices: ["none", "one", "two"] }],
            glsl: "vec4 effect(vec4 color, vec2 uv) { return vec4(color.rgb / float(by), color.a); }",
        });
        glow.setTexture("top", paint(3, 3, () => [1, 2, 3, 255]));
        glow.look = "blend layer=top\nscale by=two";
        glow.setTexture("top", paint(37, 23, ramp));
        glow.render(paint(37, 23, () => [9, 9, 9, 255]));
        const before = pixelsOf(await glow.read());
        const fetched = [importerFiles()];

        const canvas = newCanvas(37, 23);
        canvas.getContext("2d").putImageData(paint(37, 23, ramp), 0, 0);
        await glow.addFile("a folder/ramp.png", await new Promise((resolve) => canvas.toBlob(resolve)));
        const after = pixelsOf(await glow.read());
        const isf = (gain) => `/*{"INPUTS": [], "IMPORTED": {"ramp": {"PATH": "ramp.png"}}}*/
            void main() { gl_FragColor = vec4(IMG_THIS_PIXEL(ramp).bgr * ${gain}, 1.0); }`;
        await glow.addFile("a folder/swap.fs", isf("0.0"));
        glow.look = "'a folder/swap.fs'";
        await glow.addFile("a folder/swap.fs", isf("1.0"));
        glow.render(null);
        return { before, after, fetched: [...fetched, importerFiles()], shader: pixelsOf(await glow.read()) };
    });
    assert.deepEqual(fetched, [0, 2]);
    assertPixels(before, [37, 23], darker);
    assertPixels(after, [37, 23], darker);
    assertPixels(shader, [37, 23], (x, y) => [...ramp(x, y).slice(0, 3).reverse(), 255]);
});

test("a shader file sees the keys that are held, and names a uniform that nothing sets", async () => {
    const { reds, notes } = await inPage(async ({ Afterglow, newCanvas }) => {
        const glow = await Afterglow.create(newCanvas(9, 7));
        await glow.addFile("keys.glsl", `uniform float forgotten;
            void mainImage(out vec4 c, vec2 at) { c = vec4(texelFetch(iChannel0, ivec2(65, 0), 0).r, forgotten, 0, 1); }`);
        glow.look = "keys.glsl iChannel0=keyboard";
        const reds = [];
        for (const keys of [[], [65, 999], [66]]) {
            glow.render(null, { keys });
            reds.push((await glow.pick(1, 1)).color[0]);
        }
        return { reds, notes: glow.effects[0].notes };
    });
    assert.deepEqual(reds, [0, 255, 0]);
    assert.match(notes, /forgotten/);
});

test("an export has its own size and dpi, and is the same in tiles", async () => {
    const [whole, tiled, own, jpeg] = await inPage(async ({ Afterglow, newCanvas, paint, ramp, bytesOf }) => {
        const glow = await Afterglow.create(newCanvas(20, 10));
        glow.look = "blur sigma=4%\nvignette";
        glow.render(paint(37, 23, ramp));
        const files = [await glow.export({ width: 111, dpi: 300 }), await glow.export({ width: 111, tile: 32 })];
        glow.look = "exposure stops=-1";
        return Promise.all([...files, await glow.export(), await glow.export({ type: "image/jpeg", dpi: 600 })].map(bytesOf));
    });
    assert.deepEqual([readPng(whole).width, readPng(whole).height], [111, 69]);
    assert.equal(shareDiffering(readPng(whole), readPng(tiled), 1), 0);
    assertPixels(readPng(own), [37, 23], darker);
    const png = Buffer.from(whole);
    assert.equal(png.readUInt32BE(png.indexOf("pHYs") + 4), 11811);
    assert.equal(Buffer.from(jpeg).toString("latin1", 6, 18), "JFIF\0\x01\x01\x01\x02\x58\x02\x58");
});

test("steady frames, reads and picks make no call that waits for the GPU", async () => {
    const { picked, counts } = await inPage(async ({ Afterglow, newCanvas, paint, ramp, countCalls }) => {
        const glow = await Afterglow.create(newCanvas(37, 23));
        const { gl } = glow;
        const layer = (storage, format, type, values) => {
            const texture = gl.createTexture();
            gl.bindTexture(gl.TEXTURE_2D, texture);
            gl.texImage2D(gl.TEXTURE_2D, 0, storage, 2, 1, 0, format, type, values);
            return { texture, width: 2, height: 1 };
        };
        const ids = layer(gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, Uint32Array.of(7, 70000));
        const depth = { ...layer(gl.R32F, gl.RED, gl.FLOAT, Float32Array.of(2, 5)), format: "r32f" };
        const image = paint(37, 23, ramp);
        glow.look = "exposure stops=-1";
        const frame = () => {
            glow.render(image, { ids, depth });
            return glow.pick(30, 4);
        };
        for (let warm = 0; warm < 16; warm++) {
            await frame();
        }
        const counts = countCalls(gl);
        const picked = frame();
        const atOnce = { ...counts };
        return { picked: await picked, counts: atOnce };
    });
    assert.deepEqual([picked.id, picked.distance], [70000, 5]);
    assertPixels({ width: 1, height: 1, data: picked.color }, [1, 1], () => darker(30, 4));
    assert.ok(counts.readPixels > 0);
    const waiting = /^(getError|finish|readPixelsToMemory|getBufferSubData|checkFramebufferStatus|clientWaitSync|is(?!Context|Enabled)\w+)$/;
    assert.deepEqual(Object.keys(counts).filter((name) => waiting.test(name)), []);
});

test("a shared context keeps its state, and its framebuffer keeps the depth that is sampled", async () => {
    const { states, pixel } = await inPage(async ({ Afterglow, newCanvas, paint, stateOf }) => {
        const gl = newCanvas(16, 8).getContext("webgl2");
        const attach = (point, storage) => {
            const texture = gl.createTexture();
            gl.bindTexture(gl.TEXTURE_2D, texture);
            gl.texStorage2D(gl.TEXTURE_2D, 1, storage, 16, 8);
            gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, texture, 0);
            return { texture, width: 16, height: 8 };
        };
        const framebuffer = gl.createFramebuffer();
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        attach(gl.COLOR_ATTACHMENT0, gl.RGBA8);
        const depth = attach(gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8);
        gl.clearBufferfi(gl.DEPTH_STENCIL, 0, 0.25, 0);
        for (let unit = 0; unit < 4; unit++) {
            gl.activeTexture(gl.TEXTURE0 + unit);
            gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
            gl.bindSampler(unit, gl.createSampler());
        }
        gl.bindVertexArray(gl.createVertexArray());
        [gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER, gl.PIXEL_UNPACK_BUFFER].forEach((point) => gl.bindBuffer(point, gl.createBuffer()));
        [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.SCISSOR_TEST, gl.STENCIL_TEST].forEach((name) => gl.enable(name));
        [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, gl.UNPACK_SKIP_ROWS].forEach((name) => gl.pixelStorei(name, 1));
        gl.blendFunc(gl.ZERO, gl.ZERO);
        gl.colorMask(false, true, false, false);
        gl.scissor(1, 1, 1, 1);

        const objects = [];
        const query = (point) => gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, point, gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
        const state = () => ({ ...stateOf(gl, objects), kept: [gl.DEPTH_ATTACHMENT, gl.STENCIL_ATTACHMENT].map((point) => query(point) === depth.texture) });
        const states = [state()];
        const glow = await Afterglow.create(gl);
        glow.define({ name: "show", uses: ["depth"], glsl: "vec4 effect(vec4 c, vec2 uv) { return vec4(c.r, depth(uv).r, 0, 1); }" });
        glow.look = "smaa\nshow";
        glow.render(paint(16, 8, () => [200, 0, 0, 255]), { depth, camera: { projection: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -1, 0] }, target: { framebuffer, width: 16, height: 8 } });
        states.push(state());
        const pixel = new Uint8Array(4);
        gl.readPixels(9, 5, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        await glow.screenshot();
        states.push(state());
        glow.dispose();
        return { states: [...states, state()], pixel: [...pixel] };
    });
    assert.ok(Object.keys(states[0]).length > 50);
    states.forEach((state) => assert.deepEqual(state, states[0]));
    assertPixels({ width: 1, height: 1, data: pixel }, [1, 1], () => [200, toCode(0.25), 0, 255]);
});

test("the look carries on after the context is lost and restored", () => withPage("/tests/blank.html", async (page, faults) => {
    const { said, verdict, picture } = await page.evaluate(async () => {
        const { Afterglow, newCanvas, paint, ramp, pixelsOf, messageOf } = await import("/tests/page.mjs");
        const glow = await Afterglow.create(newCanvas(37, 23));
        const happened = (name) => new Promise((resolve) => glow.canvas.addEventListener(name, () => setTimeout(resolve)));
        const switcher = glow.gl.getExtension("WEBGL_lose_context");
        glow.setTexture("top", paint(37, 23, ramp));
        glow.look = "blend layer=top\nexposure stops=3";
        const image = paint(37, 23, () => [9, 9, 9, 255]);
        glow.render(image);
        const reading = messageOf(() => glow.read());
        switcher.loseContext();
        glow.render(image);
        await happened("webglcontextlost");
        glow.render(image);
        glow.effect("exposure").set("stops", -1);
        const said = [await reading, await messageOf(() => glow.screenshot())];
        const { verdict } = await glow.probe();
        switcher.restoreContext();
        await happened("webglcontextrestored");
        return { said, verdict, picture: pixelsOf(await glow.read()) };
    });
    said.forEach((message) => assert.match(message, /context .* lost/));
    assert.equal(verdict, "not-drawn");
    assertPixels(picture, [37, 23], darker);
    faults.splice(0, Infinity, ...faults.filter((fault) => !/lost|loseContext/i.test(fault)));
}));

test("the probe tells a frame that was not drawn from one that was not shown", async () => {
    const verdicts = await inPage(async ({ Afterglow, newCanvas, paint, ramp }) => {
        const glow = await Afterglow.create(newCanvas(37, 23));
        const probes = [await glow.probe()];
        glow.render(null);
        probes.push(await glow.probe());
        glow.render(paint(37, 23, ramp));
        probes.push(await glow.probe());
        glow.canvas.style.display = "none";
        return [...probes, await glow.probe()].map(({ verdict }) => verdict);
    });
    assert.deepEqual(verdicts, ["not-drawn", "blank", "shown", "not-presented"]);
});

test("a composite has each canvas where the page has it, another library's too", async () => {
    const png = await inPage(async ({ Afterglow, composite, newCanvas, paint, ramp, bytesOf, nextFrame }) => {
        const glow = await Afterglow.create(newCanvas(37, 23));
        glow.canvas.style.cssText = "position: absolute; left: 10px; top: 10px; width: 74px";
        glow.render(paint(37, 23, ramp));
        const other = newCanvas(4, 4).getContext("webgl2");
        other.canvas.style.cssText = "position: absolute; left: 30px; top: 14px; width: 20px";
        (function loop() {
            other.clearColor(0, 0.5, 0, 0.5);
            other.clear(other.COLOR_BUFFER_BIT);
            requestAnimationFrame(loop);
        })();
        await nextFrame().then(nextFrame);
        return bytesOf(await composite([glow, other.canvas]));
    });
    const isCovered = (x, y) => x >= 10 && x < 20 && y >= 2 && y < 12;
    assertPixels(readPng(png), [37, 23], (x, y) => ramp(x, y).map((code, c) => isCovered(x, y) ? code / 2 + [0, 127.5, 0, 127.5][c] : code), 2);
});

test("10,000 frames leave memory flat, and dispose frees every object", async () => {
    const { sizes, steady, all } = await inPage(async ({ Afterglow, newCanvas, paint, ramp, countCalls }) => {
        let memory;
        const instantiate = WebAssembly.instantiateStreaming;
        WebAssembly.instantiateStreaming = async (...args) => {
            const made = await instantiate(...args);
            const exported = Object.values(made.instance.exports);
            memory = exported.find((value) => value instanceof WebAssembly.Memory);
            return made;
        };
        const gl = newCanvas(4, 4).getContext("webgl2", { antialias: false });
        const counts = countCalls(gl);
        const glow = await Afterglow.create(gl, { exclusive: true });
        const image = await createImageBitmap(paint(4, 4, ramp));
        glow.look = "exposure stops=(bass)";
        const sound = { samples: new Float32Array(256), rate: 48000 };
        const run = async (frames) => {
            for (let frame = 1; frame <= frames; frame++) {
                glow.render(image, { sound });
                glow.effects[0].set("mix", frame % 2 ? 1 : "(1)");
                if (frame % 100 === 0) {
                    await glow.pick(1, 1);
                }
            }
            // The module's memory starts as zeros, so this is the most that was ever in use.
            return new Int32Array(memory.buffer).findLastIndex(Boolean) * 4;
        };
        const sizes = [await run(500)];
        const warm = { ...counts };
        sizes.push(await run(10000));
        const steady = Object.keys(counts).filter((name) => /^create/.test(name) && counts[name] !== warm[name]);
        glow.dispose();
        return { sizes, steady, all: counts };
    });
    assert.ok(sizes[1] - sizes[0] < 4096, `memory went from ${sizes[0]} to ${sizes[1]}`);
    assert.deepEqual(steady, []);
    assert.ok(all.createProgram > 0);
    for (const [name, count] of Object.entries(all).filter(([call]) => /^(create|fence)/.test(call))) {
        assert.equal(all[name.replace(/create|fence/, "delete")], count, name);
    }
});

test("the core and its JavaScript are at most 160 KB gzipped", (context) => {
    const folder = `${root}build-web/package/`;
    const files = readdirSync(folder).filter((name) => /\.(js|wasm)$/.test(name) && !/^(importer|three)/.test(name));
    const size = files.reduce((sum, name) => sum + gzipSync(readFileSync(folder + name), { level: 9 }).length, 0);
    context.diagnostic(`${size} bytes in ${files.join(", ")}`);
    assert.ok(files.includes("core.wasm") && size <= 160 * 1024, `they are ${size} bytes`);
});
