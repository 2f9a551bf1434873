engine_sources += files(
  'clock.c',
  'date.c',
  'folder.c',
  'input.c',
  'output.c',
  system_family / 'library.c',
  system_family / 'writing.c',
)
engine_sources += get_option('video') ? files('process.c', system_family / 'spawn.c') : files('no_process.c')
engine_sources += get_option('threads') ? files('jobs.c', system_family / 'thread.c') : files('no_thread.c')
assert(get_option('threads') or not (get_option('video') or get_option('headless')),
  'Video and the headless context need threads: use -Dvideo=false -Dheadless=false')
engine_deps += get_option('threads') ? dependency('threads') : []
engine_deps += get_option('codecs') and not on_windows ? cc.find_library('dl') : []

# What each shared library is linked with, and what each program is.
exports = {'afterglow': {}, 'afterglow-sdl': {}}
program_manifest = []
if on_windows
  subdir('windows')
endif
