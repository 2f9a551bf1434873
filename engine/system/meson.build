engine_sources += files(
  'clock.c',
  'date.c',
  'folder.c',
  'input.c',
  'library.c',
  'output.c',
  get_option('video') ? 'process.c' : 'no_process.c',
  get_option('threads') ? 'thread.c' : 'no_thread.c',
)
assert(get_option('threads') or not (get_option('video') or get_option('headless')),
  'Video and the headless context need threads: use -Dvideo=false -Dheadless=false')
engine_deps += get_option('threads') ? dependency('threads') : []
engine_deps += get_option('codecs') ? cc.find_library('dl') : []
