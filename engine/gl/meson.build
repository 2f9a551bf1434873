gl_extensions = [
  'GL_ARB_clip_control',
  'GL_ARB_draw_buffers_blend',
  'GL_EXT_clip_control',
  'GL_EXT_color_buffer_float',
  'GL_EXT_color_buffer_half_float',
  'GL_EXT_disjoint_timer_query',
  'GL_EXT_float_blend',
  'GL_EXT_sRGB_write_control',
  'GL_EXT_texture_filter_anisotropic',
  'GL_KHR_debug',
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

engine_deps += [
  declare_dependency(sources: glad_header),
  dependency('egl'),
  dependency('libxxhash'),
]
engine_sources += files(
  'context_state.c',
  'formats.c',
  'framebuffer.c',
  'gl.c',
  'headless.c',
  'loader.c',
  'program.c',
  'source.c',
  'state.c',
)
