engine_sources += files(
  'export.c',
  'export_size.c',
  'exporter.c',
  'file.c',
  'passes.c',
  'probe.c',
  'recorder.c',
  'screenshot.c',
  'sequence.c',
  'sink.c',
  'sink_source.c',
  'write_queue.c',
)
