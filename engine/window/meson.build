# It stands on the engine's public API. The engine hides its helpers, so this has its own copy of two.
window_objects = static_library('window',
  files('captures.c', 'clock.c', 'keys.c', 'main.c', 'options.c', 'orbit.c',
    'recording.c', 'window.c', in_browser ? 'browser_display.c' : 'sdl_display.c',
    '../base/fail.c', '../renderer/callbacks.c'),
  include_directories: [public_headers, private_headers],
  dependencies: [sdl, dependency('cglm', include_type: 'system').partial_dependency(includes: true, compile_args: true)],
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
if not in_browser
  afterglow_sdl = both_libraries('afterglow-sdl',
    link_whole: window_objects,
    link_with: afterglow.get_shared_lib(),
    dependencies: [sdl, cc.find_library('m')],
    kwargs: installed_library + exports['afterglow-sdl'],
  )
endif
afterglow_sdl_dep = declare_dependency(
  link_with: window_objects,
  link_args: in_browser ? ['-sASYNCIFY', '-sASYNCIFY_STACK_SIZE=65536'] : [],
  dependencies: [afterglow_dep, sdl],
)
