// Pixels as an image file.
import { AfterglowError, choose } from "./engine.js";

const types = ["image/png", "image/jpeg", "image/webp"] as const;

export interface FileOptions {
    /** The default is "image/png". A JPEG shows the picture over black. */
    type?: (typeof types)[number];
    /** Of a JPEG or a WebP, from 0 to 1. */
    quality?: number;
    /** Recorded in a PNG or a JPEG. */
    dpi?: number;
}

export function checkFileOptions({ type = "image/png", dpi }: FileOptions): void {
    choose(types, type, "the type");
    if (dpi !== undefined && !(dpi >= 1 && dpi <= 65535 && type !== "image/webp")) {
        throw new AfterglowError("dpi must be from 1 to 65535, and only a PNG or a JPEG holds it");
    }
}

const crcTable = Int32Array.from({ length: 256 }, (_, crc) => {
    for (let bit = 0; bit < 8; bit++) {
        crc = crc >>> 1 ^ (crc & 1) * 0xedb88320;
    }
    return crc;
});

function bigEndian(...numbers: number[]): number[] {
    return numbers.flatMap((number) => [number >>> 24, number >>> 16, number >>> 8, number]);
}

function pngChunk(name: string, data: ArrayLike<number>): Uint8Array<ArrayBuffer> {
    const chunk = new Uint8Array(data.length + 12);
    chunk.set([...bigEndian(data.length), ...new TextEncoder().encode(name)]);
    chunk.set(data, 8);
    const crc = chunk.subarray(4, -4).reduce((sum, byte) => sum >>> 8 ^ (crcTable[(sum ^ byte) & 255] ?? 0), -1);
    chunk.set(bigEndian(~crc), data.length + 8);
    return chunk;
}

/** Strips of rows, each as its difference from the one above: PNG's "up" filter. */
function filteredRows(pixels: Uint8Array, width: number, height: number): ReadableStream<BufferSource> {
    const rowSize = width * 4;
    let y = 0;
    return new ReadableStream({
        pull(stream) {
            const rows = Math.min(Math.ceil(2 ** 20 / rowSize), height - y);
            const strip = new Uint8Array(rows * (rowSize + 1));
            for (let to = 0, from = y * rowSize; to < strip.length;) {
                strip[to++] = 2;
                for (const end = from + rowSize; from < end; from++) {
                    strip[to++] = (pixels[from] ?? 0) - (from < rowSize ? 0 : pixels[from - rowSize] ?? 0);
                }
            }
            stream.enqueue(strip);
            y += rows;
            if (y === height) {
                stream.close();
            }
        },
    });
}

/** A canvas would premultiply the pixels, leave out the dpi, and refuse a poster's size. */
async function encodePng(pixels: Uint8Array, width: number, height: number, dpi?: number): Promise<Blob> {
    const parts = [
        Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10),
        pngChunk("IHDR", [...bigEndian(width, height), 8, 6, 0, 0, 0]),
        pngChunk("sRGB", [0]),
    ];
    if (dpi) {
        const perMetre = Math.round(dpi / 0.0254);
        parts.push(pngChunk("pHYs", [...bigEndian(perMetre, perMetre), 1]));
    }
    const deflated = filteredRows(pixels, width, height).pipeThrough(new CompressionStream("deflate")).getReader();
    for (let piece; !(piece = await deflated.read()).done;) {
        parts.push(pngChunk("IDAT", piece.value));
    }
    return new Blob([...parts, pngChunk("IEND", [])], { type: "image/png" });
}

/** `pixels` is 8-bit sRGB with straight alpha, from the top row. */
export async function encode(pixels: ArrayBuffer, width: number, height: number, options: FileOptions): Promise<Blob> {
    const { type = "image/png", quality, dpi } = options;
    if (type === "image/png") {
        return encodePng(new Uint8Array(pixels), width, height, dpi);
    }
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), width), 0, 0);
    const blob = await canvas.convertToBlob({ type, quality }).catch(() => undefined);
    if (blob?.type !== type) {
        throw new AfterglowError(`this browser cannot write ${type} at this size; use image/png`);
    }
    if (!dpi) {
        return blob;
    }
    // Browsers begin a JPEG with JFIF's header, which has the unit and the two densities here.
    const density = bigEndian(Math.round(dpi) * 0x10001);
    return new Blob([blob.slice(0, 13), Uint8Array.of(1, ...density), blob.slice(18)], { type });
}
