movit = dependency('movit', include_type: 'system')

# Each file of rows registers itself.
bench_sources = files(
  'by_hand.c',
  'command.c',
  'edges.c',
  'effects.c',
  'export.c',
  'files.c',
  'folder.c',
  'main.c',
  'movit.cpp',
  'placebo.c',
  'pmndrs.c',
  'readback.c',
  'room.c',
  'scene.c',
  'screen_space.c',
  'shader_files.c',
  'table.c',
  'targets.c',
  'temporal.c',
  'timing.c',
)
bench_sources += files('../tests/support/tracer.c')
bench_programs = [cli]

executable('bench', bench_sources,
  include_directories: [private_headers, '..', '../tests'],
  dependencies: [afterglow_dep, engine_deps, movit, dependency('epoxy'), dependency('libplacebo')],
  link_depends: bench_programs,
  c_args: [
    '-DBUILD_FOLDER="@0@"'.format(meson.project_build_root()),
    '-DPMNDRS_FOLDER="@0@"'.format(meson.current_build_dir()),
    '-DPMNDRS_SCRIPT="@0@"'.format(meson.current_source_dir() / 'pmndrs/run.mjs'),
    '-DMOVIT_SHADER_FOLDER="@0@"'.format(movit.get_variable('shaderdir')),
  ],
)
