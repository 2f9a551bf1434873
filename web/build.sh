#!/usr/bin/env bash
# Builds the engine for the browser in build-web/: the npm package and its archive, the playground
# and the demos under site/, and the suites.
set -euo pipefail
cd "$(dirname "$0")/.."
# Debian's Emscripten looks there for the modules of its own tools.
export NODE_PATH=/usr/share/nodejs
npm install --silent --ignore-scripts --no-package-lock --no-audit --no-fund
if [[ ! -f build-web/build.ninja ]]; then
    [[ -f build-web/libraries/lib/pkgconfig/json-c.pc ]] || web/libraries.sh build-web/libraries
    meson setup build-web --cross-file web/emscripten.ini -Dtests=true -Dwerror=true \
        "-Dpkg_config_path=$PWD/build-web/libraries/lib/pkgconfig"
fi
ninja -C build-web "$@"

package=build-web/package
rm -rf $package build-web/*.tgz
npx tsc -p web --emitDeclarationOnly --outDir $package
npx esbuild web/src/{index,three}.ts --bundle --splitting --minify --format=esm --target=es2022 \
    --external:three --alias:wasm=./build-web/web --chunk-names=[name]-[hash] --log-level=warning \
    --mangle-props=^_web_ --mangle-quoted --outdir=$package
cp build-web/web/{core,importer}.wasm LICENSE $package
cp docs/browser.md $package/README.md
version=$(sed -n "s/^  version: '\(.*\)',/\1/p" meson.build)
sed "/\"name\":/a\  \"version\": \"$version\"," web/package.json >$package/package.json
npm pack --silent --pack-destination build-web ./$package

site=build-web/site
rm -rf $site
mkdir -p $site/demos
npx tsc -p web/playground
npx esbuild web/playground/src/{main,demo}.ts --bundle --splitting --minify --format=esm --target=es2022 \
    --alias:afterglow=./$package/index.js --loader:.glsl=text --log-level=warning --outdir=$site
cp web/playground/static/* $package/*.wasm $site
find build-web/demos -maxdepth 1 \( -name '*.js' -o -name '*.wasm' \) -exec cp {} $site/demos \;
