// Files that a look can name, in the importer's memory.
import { AfterglowError, type Engine } from "./engine.js";

export type FileData = string | Blob | BufferSource;

async function isImage(blob: Blob): Promise<boolean> {
    const head = String.fromCharCode(...new Uint8Array(await blob.slice(0, 12).arrayBuffer()));
    return /^(\x89PNG|\xff\xd8\xff|GIF8|BM....\0\0|RIFF....WEBP|....ftypavi)/s.test(head);
}

/** A 2D canvas would premultiply the pixels, and so lose the colour of faint ones. */
function straightPixels(bitmap: ImageBitmap, pixels: Uint8Array): boolean {
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
    if (!gl) {
        return false;
    }
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, bitmap.width, bitmap.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const read = gl.getError() === gl.NO_ERROR;
    gl.getExtension("WEBGL_lose_context")?.loseContext();
    return read;
}

/** An image is decoded here, into the form that web/binding/files.c reads. */
export async function bytesOf(path: string, data: FileData): Promise<Uint8Array> {
    const blob = new Blob([data]);
    if (typeof data === "string" || !await isImage(blob)) {
        return new Uint8Array(await blob.arrayBuffer());
    }
    const bitmap = await createImageBitmap(blob, { premultiplyAlpha: "none" }).catch(() => {
        throw new AfterglowError(`'${path}' is damaged: the browser cannot decode it`);
    });
    const bytes = new Uint8Array(12 + bitmap.width * bitmap.height * 4);
    bytes.set(new TextEncoder().encode("RGBA"));
    new Int32Array(bytes.buffer, 4, 2).set([bitmap.width, bitmap.height]);
    const read = straightPixels(bitmap, bytes.subarray(12));
    bitmap.close();
    if (!read) {
        throw new AfterglowError(`'${path}' is larger than this browser's textures`);
    }
    return bytes;
}

/** @internal */
export function writeFile({ c: { FS } }: Engine, path: string, bytes: Uint8Array): void {
    try {
        FS?.mkdirTree(`/${path.slice(0, path.lastIndexOf("/") + 1)}`);
        // A new file is seen to have changed, however soon it follows the old one.
        if (FS?.analyzePath(path).exists) {
            FS.unlink(path);
        }
        FS?.writeFile(path, bytes);
    } catch (cause) {
        throw new AfterglowError(`'${path}' cannot be the name of a file`, { cause });
    }
}
