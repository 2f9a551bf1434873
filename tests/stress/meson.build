suites += 'stress/soak'

# A program of its own, since the linker reroutes these calls for all of it.
faults = executable('faults', 'faults.c', 'inject.c', 'steady.c', 'steady_window.c',
  '../support/desktop.c', '../support/gl.c', '../support/host.c', '../support/mirror_frame.c',
  '../support/main.c', '../support/test.c',
  include_directories: [private_headers, '..'],
  dependencies: test_deps,
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=write',
)
test('stress/faults', faults, env: test_env, timeout: 600)
