# libFuzzer targets, one for each parser of untrusted text:
#   export CC=clang CXX=clang++
#   meson setup build-fuzz -Dfuzz=true -Db_sanitize=address,undefined -Db_lundef=false
#   ninja -C build-fuzz tests/fuzz/isf
#   build-fuzz/tests/fuzz/isf -max_total_time=600 "$(mktemp -d)" examples tests/look
fuzzers = {
  'arguments': [files('arguments.c'), cli_grammar],
  'cube': files('cube.c'),
  'isf': files('isf.c', 'shader_file.c'),
  'look': files('look.c'),
  'shadertoy': files('shader_file.c', 'shadertoy.c'),
}

foreach name, sources : fuzzers
  executable(name, sources,
    include_directories: [private_headers, cli_headers, '..'],
    dependencies: [afterglow_dep, engine_deps],
    link_args: '-fsanitize=fuzzer',
  )
endforeach
