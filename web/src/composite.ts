// Several canvases as one picture.
import { Afterglow } from "./afterglow.js";
import { checkFileOptions, encode, type FileOptions } from "./encode.js";
import { AfterglowError } from "./engine.js";
import { sizeOf } from "./textures.js";

export type Layer = Afterglow | HTMLCanvasElement | OffscreenCanvas | HTMLImageElement | HTMLVideoElement | ImageBitmap;

/**
 * A WebGL canvas holds a frame only from its drawing until the browser shows it. A callback that is
 * asked for between two frames runs after those of the page's own loops, and before that moment.
 */
function afterPageHasDrawn<Result>(copy: () => Result): Promise<Result> {
    const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
    if (typeof document === "undefined" || document.hidden) {
        return Promise.resolve(copy());
    }
    return nextFrame().then(() => new Promise((resolve) => setTimeout(resolve))).then(nextFrame).then(copy);
}

function boxOnPage(layer: Layer): DOMRect | undefined {
    const element = layer instanceof Afterglow ? layer.canvas : layer;
    const box = "getBoundingClientRect" in element ? element.getBoundingClientRect() : undefined;
    return box?.width && box.height ? box : undefined;
}

/**
 * The layers as one file, bottom first, blended as the page blends them. It has the size of the first.
 * Each goes where it lies over the first on the page, or else covers it.
 */
export async function composite(layers: readonly Layer[], options: FileOptions = {}): Promise<Blob> {
    checkFileOptions(options);
    const images = await Promise.all(layers.map(async (layer) =>
        layer instanceof Afterglow ? createImageBitmap(await layer.read()) : layer));
    const [width, height] = images[0] ? sizeOf(images[0]) : [0, 0];
    const context = width && height && new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!context) {
        throw new AfterglowError("a composite needs a first layer that has pixels");
    }
    await afterPageHasDrawn(() => {
        const boxes = layers.map(boxOnPage);
        const [frame] = boxes;
        images.forEach((image, index) => {
            const box = boxes[index];
            if (frame && box) {
                const [across, down] = [width / frame.width, height / frame.height];
                context.drawImage(image, (box.x - frame.x) * across, (box.y - frame.y) * down, box.width * across, box.height * down);
            } else {
                context.drawImage(image, 0, 0, width, height);
            }
        });
    });
    return encode(context.getImageData(0, 0, width, height).data.buffer, width, height, options);
}
