project('afterglow', 'c', 'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=3', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
in_browser = host_machine.system() == 'emscripten'
on_windows = host_machine.system() == 'windows'
on_macos = host_machine.system() == 'darwin'
system_family = on_windows ? 'windows' : 'posix'
# The sources are written for POSIX. Where a system differs, a header makes up for it.
if on_windows or on_macos
  add_project_arguments('-include',
    meson.current_source_dir() / 'engine/system' / (on_windows ? 'windows/posix.h' : 'posix/macos.h'),
    language: 'c',
  )
endif
add_project_arguments(
  '-D_POSIX_C_SOURCE=200809L',
  '-DAG_WINDOWS_PATHS=@0@'.format(on_windows.to_int()),
  cc.get_supported_arguments(
    '-Wconversion', '-Wshadow', '-Wformat=2', '-Wundef', '-Wvla', '-Wwrite-strings',
    '-Wstrict-prototypes', '-Wmissing-prototypes',
    # Constants are enums, plain data leaves fields at zero, and messages are cut to fit, on purpose.
    '-Wno-enum-float-conversion', '-Wno-missing-field-initializers', '-Wno-format-truncation',
  ),
  language: 'c',
)
add_project_arguments('-Wconversion', '-Wshadow', '-Wno-missing-field-initializers', language: 'cpp')

if on_windows
  # mingw-w64's isfinite and gcc's idea of Windows's snprintf set off these warnings.
  add_project_arguments('-D_FILE_OFFSET_BITS=64', '-Wno-float-conversion', '-Wno-format',
    language: ['c', 'cpp'],
  )
endif
if in_browser
  # These come from Emscripten's macros for JavaScript in C.
  add_project_arguments('-Wno-dollar-in-identifier-extension', '-Wno-missing-prototypes', language: 'c')
endif

# The built-in effects, in alphabetical order. Each has engine/post/effects/NAME.c,
# shaders/effects/NAME.glsl and tests/post/effects/NAME.c.
effects = [
  'auto_exposure',
  'blend',
  'bloom',
  'blur',
  'chroma_key',
  'chromatic_aberration',
  'crt',
  'curves',
  'depth_linearize',
  'depth_of_field',
  'dither',
  'exposure',
  'feedback',
  'fog',
  'fxaa',
  'god_rays',
  'grade',
  'grain',
  'lens_distortion',
  'lens_flare',
  'lut',
  'motion_blur',
  'outline',
  'pixelate',
  'reflections',
  'sharpen',
  'smaa',
  'ssao',
  'taa',
  'tonemap',
  'upscale',
  'vignette',
]

if get_option('fuzz')
  assert(cc.get_id() == 'clang', 'libFuzzer comes with clang: set CC=clang, or use -Dfuzz=false')
  add_project_arguments('-fsanitize=fuzzer-no-link', '-fno-sanitize-recover=all', language: 'c')
endif

subdir('shaders')
subdir('engine')
if in_browser
  if not meson.is_subproject()
    subdir('demos')
    subdir('web')
  endif
  if get_option('tests')
    subdir('tests')
  endif
  subdir_done()
endif
if not meson.is_subproject()
  subdir('packaging')
  subdir('cli')
  if sdl.found()
    subdir('demos')
  endif
endif
subdir('tools')
if get_option('tests')
  subdir('tests')
endif
if get_option('bench')
  subdir('bench')
endif
if get_option('fuzz')
  subdir('tests/fuzz')
endif
