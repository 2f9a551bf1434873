engine_sources += files(
  'cicp.c',
  'data.c',
  'decoder.c',
  'fit_metadata.c',
  'foreign.c',
  'formats.c',
  'image.c',
  'light.c',
  'load.c',
  'metadata.c',
  'normals.c',
  'orientation.c',
  'pixel_aspect.c',
  'pixels.c',
  'planes.c',
  'planes_from_image.c',
  'planes_to_image.c',
  'primaries.c',
  'texture.c',
  'texture_load.c',
  'writer.c',
)

if get_option('codecs')
  decoders = ['png', 'jpeg']
  encoders = ['png', 'jpeg']
  engine_sources += files(
    'array_read.c',
    'bmp_read.c',
    'color_tags.c',
    'deflate.c',
    'exif.c',
    'maker_note.c',
    'ifd.c',
    'jpeg_read.c',
    'jpeg_write.c',
    'npy_write.c',
    'png_filter.c',
    'png_read.c',
    'png_tags.c',
    'png_write.c',
    'radiance_read.c',
    'samples.c',
    'stb.c',
    'tga_read.c',
  )
  engine_deps += [
    dependency('lcms2'),
    dependency('libexif'),
    dependency('libisal'),
    dependency('libjpeg'),
    dependency('libpng', include_type: 'system'),
    dependency('stb', include_type: 'system').partial_dependency(compile_args: true),
    dependency('zlib'),
  ]

  tiff = dependency('libtiff-4', version: '>= 4.5', required: get_option('tiff'))
  if tiff.found()
    decoders += 'tiff'
    encoders += 'tiff'
    engine_sources += files('tiff_library.c', 'tiff_pixels.c', 'tiff_read.c', 'tiff_write.c')
    engine_deps += tiff
  endif
  webp = dependency('libwebpmux', required: get_option('webp'))
  if webp.found()
    decoders += 'webp'
    encoders += 'webp'
    engine_sources += files('webp_read.c', 'webp_write.c')
    engine_deps += [webp, dependency('libwebp'), dependency('libwebpdemux')]
  endif
  heif = dependency('libheif', version: '>= 1.14', required: get_option('heif'))
  if heif.found()
    decoders += 'heif'
    encoders += 'avif'
    engine_sources += files('avif_write.c', 'heif_boxes.c', 'heif_library.c', 'heif_read.c')
    # It is loaded when it is first needed, so only its header is used here. A partial dependency
    # would still put it, and all of its codecs, in afterglow.pc.
    engine_deps += declare_dependency(compile_args: '-isystem' + heif.get_variable('includedir'))
  endif
  gif = cc.find_library('gif', has_headers: 'gif_lib.h', required: get_option('gif'))
  if gif.found()
    decoders += 'gif'
    engine_sources += files('gif_read.c')
    engine_deps += gif
  endif
  exr = dependency('OpenEXR', include_type: 'system', required: get_option('exr'))
  if exr.found()
    decoders += 'exr'
    encoders += 'exr'
    engine_sources += files('exr_channels.c', 'exr_read.cpp', 'exr_write.c')
    # With the C++ library named, a C compiler can link the static library.
    engine_deps += [exr, cc.find_library(on_macos ? 'c++' : 'stdc++')]
  endif
  # TGA is last, as it has no signature.
  decoders += ['bmp', 'radiance', 'pfm', 'npy', 'tga']
  encoders += 'npy'
else
  decoders = in_browser ? ['browser'] : []
  encoders = decoders
  engine_sources += in_browser ? files('browser.c', 'no_codecs.c') : files('no_codecs.c')
endif

format_lists = {}
foreach list, formats : {'AG_DECODERS': decoders, 'AG_ENCODERS': encoders}
  entries = ''
  foreach format : formats
    entries += 'FORMAT(@0@) '.format(format)
  endforeach
  format_lists += {list: entries}
endforeach
configure_file(output: 'built_in_formats.h', configuration: format_lists)
