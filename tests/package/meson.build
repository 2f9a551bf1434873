test('package/headers', find_program('headers.sh'),
  args: meson.project_source_root() / 'engine/include',
  timeout: 600,
)
test('package/symbols', find_program('symbols.sh'),
  args: [
    meson.project_source_root() / 'engine/include',
    afterglow.get_shared_lib(), afterglow_sdl.get_shared_lib(),
    afterglow.get_static_lib(), afterglow_sdl.get_static_lib(),
  ],
  suite: ['symbols', 'quick'],
)
test('package/layers', find_program('layers.sh'),
  args: [meson.project_source_root(), afterglow.get_static_lib(), afterglow_sdl.get_static_lib()],
  suite: 'quick',
)
test('package/manual', find_program('manual.sh'), args: meson.project_source_root(), suite: 'quick')
test('package/consumer',
  executable('consumer-program', 'consumer/main.c', dependencies: [afterglow_dep, engine_deps]),
  env: test_env,
  workdir: meson.current_build_dir(),
)
