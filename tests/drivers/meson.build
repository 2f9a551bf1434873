# The pixel suites again, on other drivers. `./run drivers` runs them all, and CI those that match a
# driver's `in_ci` prefixes.
pixel_prefixes = ['scene/curve', 'scene/materials', 'renderer/', 'post/', 'import/', 'capture/', 'overlay/',
  'drivers/paths']
drivers = {
  'gles-3.0': {
    'env': ['TEST_GLES=1', 'MESA_GLES_VERSION_OVERRIDE=3.0'],
    # The rest run as GLES 3.0 in Chromium.
    'in_ci': ['renderer/scene', 'renderer/targets', 'renderer/readback', 'capture/export', 'post/chain'],
  },
  # llvmpipe under another name, so that the engine does what it would on hardware.
  'gpu-path': {
    'env': ['force_gl_renderer=GPU', 'MESA_DEBUG=silent', 'TEST_GPU_PATH=1'],
    'in_ci': pixel_prefixes,
  },
  # The same, with filter weights of 8 bits.
  'coarse-filter': {
    'env': ['force_gl_renderer=GPU', 'MESA_DEBUG=silent', 'TEST_GPU_PATH=1', 'TEST_COARSE_FILTER=1'],
    'in_ci': ['post/resample', 'post/effects/chromatic_aberration', 'post/effects/lens_distortion'],
  },
  'gl-3.3': {
    'env': ['MESA_GL_VERSION_OVERRIDE=3.3', 'MESA_GLSL_VERSION_OVERRIDE=330', 'MESA_EXTENSION_MAX_YEAR=2010'],
    'in_ci': ['renderer/scene', 'renderer/targets', 'post/chain'],
  },
  'zink': {
    'env': ['GALLIUM_DRIVER=zink', 'LIBGL_ALWAYS_SOFTWARE=1', 'XDG_RUNTIME_DIR=' + meson.current_build_dir()],
    'in_ci': ['renderer/scene', 'renderer/readback', 'post/chain'],
  },
}

env_program = find_program('env')
foreach name, driver : drivers
  foreach suite : suites
    groups = []
    foreach group, prefixes : {'drivers': pixel_prefixes, 'in_ci': driver['in_ci']}
      foreach prefix : prefixes
        groups += suite.startswith(prefix) ? [group] : []
      endforeach
    endforeach
    # The host suites choose their own API.
    if groups.length() > 0 and not (name == 'gles-3.0' and suite.startswith('renderer/host'))
      test(name / suite, env_program,
        args: [driver['env'], runner, suite],
        env: test_env,
        depends: test_programs,
        suite: 'in_ci' in groups ? 'drivers' : ['drivers', 'slow'],
        timeout: 600,
      )
    endif
  endforeach
endforeach

# A program of its own, since the linker reroutes these calls for all of it.
devices = executable('devices', 'devices.c', '../support/gl.c', '../support/main.c', '../support/test.c',
  include_directories: [private_headers, '..'],
  dependencies: test_deps,
  link_args: '-Wl,--wrap=eglGetProcAddress,--wrap=eglGetDisplay,--wrap=eglGetPlatformDisplay,--wrap=eglCreateContext',
)
test('drivers/devices', devices, env: test_env)
