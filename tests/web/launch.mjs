// Starts the system's own browsers.
import { execFileSync } from "node:child_process";
import puppeteer from "puppeteer-core";

const where = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** `angle` is "swiftshader", or "gl" for the system's driver, which needs a display. */
export function launchChromium(angle) {
    return puppeteer.launch({
        executablePath: where("chromium"),
        headless: angle === "swiftshader",
        protocolTimeout: 600_000,
        args: [
            `--use-angle=${angle}`, "--enable-unsafe-swiftshader", "--ignore-gpu-blocklist", "--disable-gpu-watchdog",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic",
            "--disable-component-update", "--js-flags=--expose-gc",
            ...process.getuid() === 0 ? ["--no-sandbox"] : [],
        ],
    });
}

export function launchFirefox() {
    return puppeteer.launch({
        browser: "firefox",
        executablePath: where("firefox-esr"),
        headless: false,
        extraPrefsFirefox: { "webgl.force-enabled": true },
        protocolTimeout: 600_000,
    });
}
