# The host suites make EGL contexts, and the reloading ones need files' times to move on.
suite_sources = []
foreach suite : suites
  if not suite.startswith('renderer/host') and suite not in ['import/reload', 'import/look_file']
    suite_sources += files('..' / suite + '.c')
  endif
endforeach

executable('suites', suite_sources, test_support,
  include_directories: [private_headers, include_directories('..', '../support/plain_check')],
  dependencies: [afterglow_dep, engine_deps],
  c_args: ['-O2', '-DSOURCE_FOLDER="/"'],
  link_args: [
    '-O1', '-sMODULARIZE', '-sEXPORT_ES6', '-sENVIRONMENT=web', '-sEXIT_RUNTIME', '-sASYNCIFY',
    '-Wl,--wrap=ag_headless_create',
    '--embed-file', meson.project_source_root() / 'tests/look/version-1.look@/tests/look/version-1.look',
  ],
  override_options: ['b_lto=false'],
)
