stb_perlin = dependency('stb', include_type: 'system').partial_dependency(compile_args: true, includes: true)
demo_deps = [afterglow_sdl_dep, shaders, stb_perlin]
demos = []
foreach demo : [
  'depth-viewer',
  'feedback-visualizer',
  'first',
  'post-stack',
  'readback',
  'render-targets',
]
  demos += executable(demo, demo + '.c', dependencies: demo_deps)
endforeach

fluid = executable('fluid', 'fluid.c', dependencies: demo_deps)
demos += fluid

needs_all = get_option('tests') and not in_browser and not on_windows
# Without assimp, the room shows no model.
assimp = dependency('assimp', required: needs_all, include_type: 'system')
mirror_room_deps = assimp.found() ? [demo_deps, assimp, dependency('stb', include_type: 'system')] : demo_deps
mirror_room = executable('mirror-room', 'mirror-room/main.c', 'mirror-room/room.c',
  assimp.found() ? 'mirror-room/model.c' : 'mirror-room/no_model.c',
  dependencies: mirror_room_deps,
)
demos += mirror_room

glfw = dependency('glfw3', required: needs_all)
if glfw.found()
  # The usual kind, with global function pointers.
  host_glad = custom_target('host glad',
    output: 'host_glad.h',
    command: [generate_glad, '--api', 'gl:core=3.3', '--extensions', '', 'c', '--header-only'],
  )
  demos += executable('embed', 'embed/main.c', 'embed/tunnel.c', host_glad,
    dependencies: [afterglow_dep, shaders, glfw, stb_perlin],
  )
endif
