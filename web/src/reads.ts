// Pixels on their way from the GPU. The page polls for them, and never waits.
import { AfterglowError, type Engine } from "./engine.js";

/** Reads of up to this many pixels keep their buffers for the next. */
const SMALL_READ = 256 * 256;

/**
 * Resolves once `poll` gives a result. Timers go on in a hidden tab, where frames do not.
 * @internal
 */
export async function until<Result>(engine: Engine, poll: () => Result | undefined): Promise<Result> {
    const { generation } = engine;
    for (;;) {
        await new Promise((resolve) => setTimeout(resolve, 1));
        if (engine.generation !== generation || engine.gl.isContextLost()) {
            throw new AfterglowError("the context was lost, or disposed of, before the pixels arrived");
        }
        const result = engine.use(poll);
        if (result !== undefined) {
            return result;
        }
    }
}

/** @internal */
export class Reads {
    #spare: number[] = [];
    #busy = new Set<number>();

    constructor(readonly engine: Engine) {}

    get idle(): boolean {
        return this.#busy.size === 0;
    }

    /** `start` draws, and starts a read of each tile. The result has its rows from the top. */
    async collect(width: number, height: number, pixelSize: number, start: (reader: number) => number): Promise<ArrayBuffer> {
        const { engine } = this;
        const { c } = engine;
        const small = width * height <= SMALL_READ;
        const reader = (small ? this.#spare.pop() : undefined) ?? engine.got(c._web_create_reader());
        const places: [number, number][] = [];
        let picture: Uint8Array<ArrayBuffer> | undefined;
        let failure: unknown;
        const takeTile = (): void => {
            const [x, y] = places.shift() ?? [0, 0];
            const tile = engine.got(c._web_take_tile(reader));
            try {
                const [columns = 0, rows = 0] = c.HEAP32.subarray(tile / 4, tile / 4 + 2);
                picture ??= new Uint8Array(width * height * pixelSize);
                for (let row = 0, from = tile + 8; row < rows; row++, from += columns * pixelSize) {
                    picture.set(c.HEAPU8.subarray(from, from + columns * pixelSize), ((y + row) * width + x) * pixelSize);
                }
            } finally {
                c._free(tile);
            }
        };
        c.expectTile = (x, y) => places.push([x, y]);
        // An exception must not pass through the engine.
        c.takeTile = () => {
            try {
                takeTile();
            } catch (error) {
                failure = error;
            }
        };
        this.#busy.add(reader);
        const { generation } = engine;
        let whole = false;
        try {
            engine.check(engine.use(() => start(reader)));
            if (failure) {
                throw new AfterglowError("the picture is too large for this browser's memory", { cause: failure });
            }
            const pixels = await until(engine, () => {
                while (places.length > 0 && c._web_tile_has_arrived(reader)) {
                    takeTile();
                }
                return places.length === 0 ? picture : undefined;
            });
            whole = true;
            return pixels.buffer;
        } finally {
            if (engine.generation === generation) {
                this.#busy.delete(reader);
                if (whole && small && this.#spare.length < 4) {
                    this.#spare.push(reader);
                } else {
                    engine.use(() => {
                        c._web_destroy_reader(reader);
                    });
                }
            }
        }
    }

    /** Call it before the engine is detached. */
    release(): void {
        for (const reader of [...this.#spare, ...this.#busy]) {
            this.engine.c._web_destroy_reader(reader);
        }
        this.#spare = [];
        this.#busy.clear();
    }
}
