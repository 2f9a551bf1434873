suites += [
  'window/desktop',
  'window/headless',
  'window/host',
  'window/input',
]
test_support += files('../support/desktop.c')
test_deps += [afterglow_sdl_dep, dependency('x11'), cc.find_library('dl')]
