# The host suites make EGL contexts, and system/files is about POSIX.
left_out = ['system/files']
left_out += 'exr' in decoders ? [] : ['image/exr', 'image/exr_layers']
left_out += 'heif' in decoders ? [] : ['image/heif']
windows_suites = ['windows/contexts', 'windows/files', 'windows/text']
foreach suite : suites
  if not suite.startswith('renderer/host') and suite not in left_out
    windows_suites += suite
  endif
endforeach
suite_sources = []
foreach suite : windows_suites
  suite_sources += files('..' / suite + '.c')
endforeach

runner = executable('suites', 'main.c', 'unix.c', suite_sources, test_support,
  include_directories: [private_headers, include_directories('..', '../support/plain_check', 'include')],
  dependencies: [afterglow_dep, engine_deps],
  c_args: [
    '-include', meson.current_source_dir() / 'unix.h',
    '-DBUILD_FOLDER="@0@"'.format(meson.project_build_root()),
    '-DSOURCE_FOLDER="@0@"'.format(meson.project_source_root()),
  ],
)
foreach suite : windows_suites
  test(suite, runner, args: suite, workdir: meson.current_build_dir(), timeout: 1800)
endforeach

user_of_dlls = executable('first-with-dlls', '../../demos/first.c',
  include_directories: public_headers,
  link_with: [afterglow.get_shared_lib(), afterglow_sdl.get_shared_lib()],
)
foreach part : ['exports', 'dlls', 'window', 'cli', 'video', 'gallery']
  test('windows' / part, find_program('programs.sh'),
    args: [part, meson.project_source_root(), meson.project_build_root()],
    depends: user_of_dlls,
    timeout: 1800,
  )
endforeach
