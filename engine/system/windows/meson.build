assert(cc.has_header_symbol('stdio.h', '_UCRT'),
  'Afterglow needs mingw-w64 with the Universal C Runtime, such as the UCRT64 environment of MSYS2')
engine_sources += files('files.c', 'text.c', 'win32.c')

foreach library : ['afterglow', 'afterglow-sdl']
  list = custom_target(library + ' exports',
    output: library + '.def',
    command: [find_program('sh'), files('exports.sh'), library, meson.project_source_root() / 'engine/include/afterglow'],
    capture: true,
    build_always_stale: true,
  )
  exports += {library: {'vs_module_defs': list}}
endforeach

# A program that has Afterglow as a subproject brings its own manifest.
if not meson.is_subproject()
  program_manifest = declare_dependency(
    sources: import('windows').compile_resources('program.rc', depend_files: 'program.manifest'),
  )
endif
