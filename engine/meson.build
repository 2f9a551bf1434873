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

afterglow = both_libraries('afterglow', engine_sources,
  include_directories: [public_headers, private_headers],
  dependencies: engine_deps,
  gnu_symbol_visibility: 'hidden',
  kwargs: installed_library,
)
afterglow_dep = declare_dependency(
  link_with: afterglow.get_static_lib(),
  include_directories: public_headers,
  dependencies: cc.find_library('m'),
)
meson.override_dependency('afterglow', afterglow_dep)

sdl = dependency('sdl2', include_type: 'system', required: get_option('sdl'))
if sdl.found()
  subdir('window')
  meson.override_dependency('afterglow-sdl', afterglow_sdl_dep)
endif
