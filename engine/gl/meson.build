gl_extensions = [
  'GL_ANGLE_pack_reverse_row_order',
  'GL_ARB_clip_control',
  'GL_ARB_draw_buffers_blend',
  'GL_ARB_query_buffer_object',
  'GL_ARB_robustness',
  'GL_EXT_clip_control',
  'GL_EXT_color_buffer_float',
  'GL_EXT_color_buffer_half_float',
  'GL_EXT_disjoint_timer_query',
  'GL_EXT_draw_buffers_indexed',
  'GL_EXT_float_blend',
  'GL_EXT_robustness',
  'GL_EXT_sRGB_write_control',
  'GL_EXT_texture_filter_anisotropic',
  'GL_KHR_debug',
  'GL_KHR_robustness',
  'GL_MESA_pack_invert',
  'GL_OES_draw_buffers_indexed',
  'GL_OES_texture_float_linear',
]
# glad writes a folder, whose time says nothing of the header in it, so one step also copies that.
generate_glad = [
  'sh', '-c', 'header=$1; shift; "$@" && cp "$0/include/glad/gl.h" "$header"',
  '@PRIVATE_DIR@', '@OUTPUT@',
  find_program('glad'), '--quiet', '--reproducible', '--out-path', '@PRIVATE_DIR@',
]
glad_header = custom_target('glad header',
  output: 'glad.h',
  command: [
    generate_glad, '--merge', '--api', 'gl:core=3.3,gles2=3.0',
    '--extensions', ','.join(gl_extensions), 'c', '--mx', '--header-only',
  ],
)

no_context_header = custom_target('no context',
  input: ['no_context.awk', glad_header],
  output: 'no_context.h',
  command: [find_program('awk'), '-f', '@INPUT@'],
  capture: true,
)

engine_deps += [declare_dependency(sources: [glad_header, no_context_header]), dependency('libxxhash')]
if not get_option('headless')
  engine_sources += files('no_headless.c')
elif on_windows
  engine_sources += files('headless.c', 'wgl.c')
  engine_deps += [cc.find_library('opengl32'), cc.find_library('gdi32')]
elif on_macos
  engine_sources += files('headless.c', 'cgl.c')
else
  engine_sources += files('headless.c', 'egl.c')
  engine_deps += dependency('egl')
endif
engine_sources += files(
  'context_state.c',
  'formats.c',
  'framebuffer.c',
  'gl.c',
  'loader.c',
  'loss.c',
  'program.c',
  'source.c',
  'state.c',
)
