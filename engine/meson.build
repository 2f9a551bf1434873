public_headers = include_directories('include')
private_headers = include_directories('.')

# Until 1.0, a new minor version may change the interface.
version_parts = meson.project_version().split('.')
interface_version = version_parts[0] + '.' + version_parts[1]
installed_library = {
  'version': meson.project_version(),
  'soversion': interface_version,
  'install': not meson.is_subproject(),
}

engine_sources = []
engine_deps = [cc.find_library('m'), shaders]

subdir('base')
subdir('system')
subdir('image')
subdir('video')
subdir('scene')
subdir('gl')
subdir('renderer')
subdir('post')
subdir('look')
subdir('capture')
subdir('import')
subdir('overlay')

library_options = {
  'include_directories': [public_headers, private_headers],
  'dependencies': engine_deps,
  'gnu_symbol_visibility': 'hidden',
}
link_args = []
if in_browser
  engine_sources += files('gl/webgl.c')
  webgl_functions = custom_target('WebGL functions',
    input: ['gl/webgl_functions.awk', glad_header],
    output: 'webgl_functions.h',
    command: ['sh', '-c', 'awk -f "$0" "$2"/gl/*.c "$2"/renderer/*.c "$1"', '@INPUT@', meson.current_source_dir()],
    capture: true,
    depend_files: engine_sources,
  )
  afterglow_static = static_library('afterglow', engine_sources, webgl_functions, kwargs: library_options)
  # The deepest calls take 70 KiB of stack, and an overflow is silent.
  link_args = ['-sMIN_WEBGL_VERSION=2', '-sMAX_WEBGL_VERSION=2', '-sALLOW_MEMORY_GROWTH', '-sTOTAL_STACK=1048576']
else
  afterglow = both_libraries('afterglow', engine_sources,
    kwargs: library_options + installed_library + exports['afterglow'],
  )
  afterglow_static = afterglow.get_static_lib()
endif
afterglow_dep = declare_dependency(
  link_with: afterglow_static,
  link_args: link_args,
  include_directories: public_headers,
  dependencies: [cc.find_library('m'), program_manifest],
)
meson.override_dependency('afterglow', afterglow_dep)

sdl = dependency('sdl2', include_type: 'system', required: get_option('sdl'))
if sdl.found() or in_browser
  subdir('window')
  meson.override_dependency('afterglow-sdl', afterglow_sdl_dep)
endif
