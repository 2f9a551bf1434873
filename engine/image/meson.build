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
  # TGA is last, as it has no signature.
  decoders = ['png', 'jpeg', 'tiff', 'webp', 'heif', 'gif', 'bmp', 'exr', 'radiance', 'pfm', 'npy', 'tga']
  encoders = ['png', 'jpeg', 'tiff', 'webp', 'avif', 'exr', 'npy']
  engine_sources += files(
    'array_read.c',
    'avif_write.c',
    'bmp_read.c',
    'color_tags.c',
    'deflate.c',
    'exif.c',
    'maker_note.c',
    'exr_channels.c',
    'exr_read.cpp',
    'exr_write.c',
    'gif_read.c',
    'heif_boxes.c',
    'heif_library.c',
    'heif_read.c',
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
    'tiff_library.c',
    'tiff_pixels.c',
    'tiff_read.c',
    'tiff_write.c',
    'webp_read.c',
    'webp_write.c',
  )
  engine_deps += [
    cc.find_library('gif'),
    dependency('lcms2'),
    dependency('libexif'),
    # It is loaded when it is first needed, so only its header is used here.
    dependency('libheif', version: '>= 1.14', include_type: 'system').partial_dependency(compile_args: true),
    dependency('libisal'),
    dependency('libjpeg'),
    dependency('libpng', include_type: 'system'),
    dependency('libtiff-4', version: '>= 4.5'),
    dependency('libwebp'),
    dependency('libwebpdemux'),
    dependency('libwebpmux'),
    dependency('OpenEXR', include_type: 'system'),
    dependency('stb', include_type: 'system').partial_dependency(compile_args: true),
    dependency('zlib'),
    # For exr_read.cpp, so that a C compiler can link the static library.
    cc.find_library('stdc++'),
  ]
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
