install_subdir('../engine/include/afterglow', install_dir: get_option('includedir'))

pkgconfig = import('pkgconfig')
pkgconfig.generate(afterglow,
  description: 'Render targets, post-processing and capture for OpenGL',
)
if sdl.found()
  pkgconfig.generate(afterglow_sdl,
    description: 'A window, keys and a HUD for Afterglow',
    requires: afterglow,
  )
endif

cmake_values = {
  'VERSION': meson.project_version(),
  'INTERFACE_VERSION': interface_version,
  'LIBDIR': get_option('prefix') / get_option('libdir'),
  # A Windows program links an import library, which CMake need know nothing about.
  'LINK_KIND': on_windows ? 'UNKNOWN' : 'SHARED',
  'LINK_SUFFIX': {'windows': '.dll.a', 'darwin': '.dylib'}.get(host_machine.system(), '.so'),
  'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
}
foreach file : ['afterglow-config.cmake', 'afterglow-config-version.cmake']
  configure_file(
    input: file + '.in',
    output: file,
    format: 'cmake@',
    configuration: cmake_values,
    install_dir: get_option('libdir') / 'cmake/afterglow',
  )
endforeach
