# Every file is a Check suite, named by its path. To run one:
#   build/tests/suites base/text [TEST]
if in_browser
  # tests/web/suites.test.mjs runs these in a page.
  suites = []
  test_support = files('support/gl.c', 'support/test.c', 'web/suites/main.c')
  foreach folder : ['scene', 'renderer', 'post', 'look', 'import', 'overlay']
    subdir(folder)
  endforeach
  subdir('web')
  subdir_done()
endif

if on_windows
  test_programs = []
  suites = []
  test_support = files('support/gl.c', 'support/test.c')
  foreach folder : ['base', 'system', 'image', 'video', 'scene', 'renderer', 'post', 'look', 'import', 'capture', 'overlay']
    subdir(folder)
  endforeach
  subdir('windows')
  subdir_done()
endif

assert(sdl.found(), 'The tests open windows, so they need SDL2: use -Dsdl=enabled or -Dtests=false')
suites = []
test_support = files('support/gl.c', 'support/host.c', 'support/main.c', 'support/test.c')
test_deps = [afterglow_dep, engine_deps, dependency('check')]
test_env = environment({
  'MESA_SHADER_CACHE_DIR': meson.project_build_root() / 'shader-cache',
  # LeakSanitizer misreads glibc's record of a loaded driver's thread-local storage, and crashes.
  # The driver's compiler frees so much that the default quarantine slows the suites by a sixth.
  'ASAN_OPTIONS': 'intercept_tls_get_addr=0:quarantine_size_mb=16',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.txt',
})
test_programs = []
# Prints the C blocks of a page of the manual.
c_blocks = ['sed', '-n', '/^```c$/,/^```$/{/^```/!p}', '@INPUT@']

subdir('base')
subdir('system')
subdir('image')
subdir('video')
subdir('scene')
subdir('renderer')
subdir('post')
subdir('look')
subdir('import')
subdir('collection')
subdir('capture')
subdir('overlay')
subdir('window')
subdir('demos')
subdir('cli')
subdir('guides')
subdir('stress')
suites += ['drivers/capabilities', 'drivers/paths', 'drivers/quirks', 'drivers/watchdog']
subdir('tools')
test_support += files('support/coarse_filter.c', 'support/imitation.c')

suite_sources = []
foreach suite : suites
  suite_sources += suite + '.c'
endforeach

runner = executable('suites', suite_sources, test_support,
  include_directories: private_headers,
  dependencies: test_deps,
  c_args: [
    '-DBUILD_FOLDER="@0@"'.format(meson.project_build_root()),
    '-DSOURCE_FOLDER="@0@"'.format(meson.project_source_root()),
  ],
)

# What `./run quick` runs: a part of each layer, in about half a minute on two cores.
quick_prefixes = [
  'base/', 'system/', 'scene/', 'image/load', 'image/writer', 'image/planes',
  'renderer/errors', 'renderer/readback', 'renderer/scene', 'renderer/targets', 'renderer/textures',
  'post/chain', 'post/custom', 'post/effect', 'post/history', 'post/tiles',
  'look/', 'import/glsl', 'import/isf', 'capture/export', 'capture/screenshot', 'overlay/',
  'window/headless', 'cli/grammar', 'cli/manual',
]
# What `./run ffmpeg` runs on each version, besides all of video/.
ffmpeg_suites = ['capture/recorder', 'capture/sequence', 'cli/recording', 'cli/sources', 'cli/video']
# ASan doubles the time of the driver's compiler, so CI uses it on these and the quick suites alone.
# `./run sanitize` uses it on all.
sanitized_prefixes = [
  'image/', 'video/', 'import/', 'capture/', 'stress/', 'renderer/model', 'renderer/bad_input',
  'post/random_chains', 'cli/render', 'cli/looks',
]
foreach suite : suites
  threaded = suite.split('/')[0] in ['capture', 'image', 'system'] or suite == 'renderer/host'
  groups = threaded ? ['threads'] : []
  groups += suite.startswith('video/') or suite in ffmpeg_suites ? ['ffmpeg'] : []
  foreach group, prefixes : {'quick': quick_prefixes, 'sanitized': quick_prefixes + sanitized_prefixes}
    foreach prefix : prefixes
      groups += suite.startswith(prefix) and group not in groups ? [group] : []
    endforeach
  endforeach
  test(suite, runner, args: suite, env: test_env, depends: test_programs, timeout: 600,
    suite: groups,
  )
endforeach

subdir('drivers')
subdir('package')
