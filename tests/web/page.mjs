// What the package's tests use inside the page.
export { Afterglow, AfterglowError, composite } from "afterglow";

export function newCanvas(width, height) {
    return document.body.appendChild(Object.assign(document.createElement("canvas"), { width, height }));
}

/** An image whose pixel at (x, y) is `colorAt(x, y)`. */
export function paint(width, height, colorAt) {
    const image = new ImageData(width, height);
    for (let i = 0; i < width * height; i++) {
        image.data.set(colorAt(i % width, Math.floor(i / width)), i * 4);
    }
    return image;
}

export const ramp = (x, y) => [x * 5 % 256, y * 9 % 256, (x + 3 * y) % 256, 255];
export const bytesOf = async (blob) => [...new Uint8Array(await blob.arrayBuffer())];
export const pixelsOf = ({ width, height, data }) => ({ width, height, data: [...data] });
export const nextFrame = () => new Promise(requestAnimationFrame);

export async function messageOf(call) {
    try {
        await call();
    } catch (error) {
        return `${error.name}: ${error.message}`;
    }
    return "no error";
}

/** Counts the calls that a context gets from now on, by name. */
export function countCalls(gl) {
    const counts = {};
    for (const name in gl) {
        if (typeof gl[name] === "function") {
            const call = gl[name].bind(gl);
            gl[name] = (...args) => {
                const result = call(...args);
                const key = name === "readPixels" && typeof args[6] !== "number" ? "readPixelsToMemory" : name;
                counts[key] = (counts[key] ?? 0) + (/^(create|delete|fence)/.test(name) ? Number(!!(result ?? args[0])) : 1);
                return result;
            };
        }
    }
    return counts;
}

/** Every parameter that the context knows, with objects as numbers. */
export function stateOf(gl, objects) {
    const plain = (value) => {
        if (value?.constructor.name.startsWith("WebGL")) {
            return `object ${objects.includes(value) ? objects.indexOf(value) : objects.push(value) - 1}`;
        }
        return String(value);
    };
    const names = /_BINDING$|^CURRENT_PROGRAM$|^(UN)?PACK_|^BLEND(_(SRC|DST|EQUATION)_|$)|^(STENCIL|DEPTH|SCISSOR)_(BACK_)?(TEST|FUNC|REF|BOX|RANGE|WRITEMASK|FAIL)$|^(VIEWPORT|CULL_FACE|CULL_FACE_MODE|FRONT_FACE|COLOR_WRITEMASK|COLOR_CLEAR_VALUE|DITHER|RASTERIZER_DISCARD|ACTIVE_TEXTURE)$/;
    const state = {};
    for (const name in gl) {
        if (names.test(name) && !/^(VERTEX_ATTRIB|UNIFORM_BLOCK)/.test(name)) {
            state[name] = plain(gl.getParameter(gl[name]));
        }
    }
    const active = gl.getParameter(gl.ACTIVE_TEXTURE);
    for (let unit = 0; unit < 16; unit++) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        state[`unit ${unit}`] = [gl.TEXTURE_BINDING_2D, gl.SAMPLER_BINDING].map((name) => plain(gl.getParameter(name))).join();
    }
    gl.activeTexture(active);
    return state;
}
