// One instance of the WebAssembly module, attached to one WebGL context.
import createCore from "wasm/core.js";
import type { Module } from "./module.js";

/** A failure, with the engine's message: it names the object, the cause and what to do. */
export class AfterglowError extends Error {
    override name = "AfterglowError";
}

/** The value's place in one of the engine's enums. */
export function choose<Name>(names: readonly Name[], name: Name, what: string): number {
    const index = names.indexOf(name);
    if (index < 0) {
        throw new AfterglowError(`${what} is "${String(name)}", but must be one of: ${names.filter(Boolean).join(", ")}`);
    }
    return index;
}

export interface Sharing {
    /**
     * Nothing relies on the context's state between frames, so none is saved, which is faster. It is
     * the default for a canvas, and not for a context.
     */
    exclusive?: boolean;
    /** Called after each use of the context, for a library that keeps its own record of the state. */
    afterUse?: () => void;
}

function load(create: typeof createCore, { href }: URL): Promise<Module> {
    return create({ locateFile: () => href }).catch((cause: unknown) => {
        throw new AfterglowError(`${href} did not load as WebAssembly: check that it is served there`, { cause });
    });
}

/** @internal */
export function loadCore(): Promise<Module> {
    return load(createCore, new URL("core.wasm", import.meta.url));
}

/** @internal */
export async function loadImporter(): Promise<Module> {
    const { default: create } = await import("wasm/importer.js");
    return load(create, new URL("importer.wasm", import.meta.url));
}

/** @internal */
export class Engine {
    /** Counts renderers, so that a read can tell that its own is gone. */
    generation = 0;
    #context = 0;
    #names = new WeakMap<object, number>();

    constructor(readonly c: Module, readonly gl: WebGL2RenderingContext, readonly sharing: Sharing) {
        this.check(c._web_open());
    }

    /** Brackets every call that touches the context. */
    use<Result>(call: () => Result): Result {
        try {
            return call();
        } finally {
            this.sharing.afterUse?.();
        }
    }

    get attached(): boolean {
        return this.#context !== 0;
    }

    attach(): void {
        this.#context = this.c.GL.registerContext(this.gl, { majorVersion: 2 });
        this.c.GL.makeContextCurrent(this.#context);
        this.check(this.use(() => this.c._web_create_renderer(this.sharing.exclusive ?? false)));
    }

    detach(): void {
        if (this.attached) {
            this.c._web_destroy_renderer(this.gl.isContextLost());
            this.c.GL.deleteContext(this.#context);
        }
        this.#context = 0;
        this.generation++;
    }

    get message(): string {
        return this.text(this.c._web_error());
    }

    check(status: number): void {
        if (status !== 0) {
            throw new AfterglowError(this.message);
        }
    }

    /** For calls that return NULL when they fail. */
    got(address: number): number {
        this.check(address === 0 ? 1 : 0);
        return address;
    }

    text(address: number): string {
        return this.c.UTF8ToString(address);
    }

    /** A copy in the module's memory, which lasts until it is freed. */
    copy(data: string | ArrayBufferView): number {
        const bytes = typeof data === "string"
            ? new TextEncoder().encode(data.replaceAll("\0", "\ufffd") + "\0")
            : new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
        const address = this.c._malloc(Math.max(bytes.length, 1));
        if (address === 0) {
            throw new AfterglowError("out of memory");
        }
        this.c.HEAPU8.set(bytes, address);
        return address;
    }

    /** Lends `use` a copy for the length of the call. */
    with<Result>(data: string | ArrayBufferView, use: (address: number) => Result): Result {
        const address = this.copy(data);
        try {
            return use(address);
        } finally {
            this.c._free(address);
        }
    }

    /** The number by which C knows one of the page's objects, until `forget` is called. */
    name<Kind extends object>(table: (Kind | null)[], object: Kind): number {
        const name = this.#names.get(object) ?? this.c.GL.getNewId(table);
        this.#names.set(object, name);
        table[name] = object;
        return name;
    }

    forget<Kind extends object>(table: (Kind | null)[], object: Kind): void {
        const name = this.#names.get(object);
        if (name !== undefined) {
            table[name] = null;
        }
    }
}
