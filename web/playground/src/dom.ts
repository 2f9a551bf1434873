// Elements are made here, and text only ever enters them as text.

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
    const found = document.getElementById(id);
    if (!(found instanceof kind)) {
        throw new Error(`the page has no #${id}`);
    }
    return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]> = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

export function say(text: string, failed = false): void {
    const message = byId("message", HTMLParagraphElement);
    message.textContent = text;
    message.classList.toggle("failed", failed);
}

export function sayFailure(error: unknown): void {
    say(error instanceof Error ? error.message : String(error), true);
}

export function download(name: string, contents: Blob): void {
    const href = URL.createObjectURL(contents);
    element("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
}
