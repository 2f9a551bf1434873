/* The engine's one C++ file. OpenEXR 3.1 reads every compression at full precision only through its
 * C++ interface. The picture is the file's display window. */
#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

extern "C" {
#include "image/exr_channels.h"
#include "image/pixels.h"
#include "image/samples.h"

extern const AgDecoder ag_exr_decoder;
}

namespace {

using Box = Imath::Box2i;

class Stream : public Imf::IStream {
  public:
    explicit Stream(const AgDecoding *source) : Imf::IStream(source->path), decoding(source) {}

    bool read(char *bytes, int size) override {
        if (fread(bytes, 1, static_cast<size_t>(size), decoding->file) != static_cast<size_t>(size))
            run_out();
        return true;
    }

    uint64_t tellg() override {
        return static_cast<uint64_t>(ftello(decoding->file));
    }

    void seekg(uint64_t place) override {
        if (place > static_cast<uint64_t>(decoding->size) ||
            fseeko(decoding->file, static_cast<off_t>(place), SEEK_SET) != 0)
            run_out();
    }

    bool ran_out() const {
        return ended;
    }

  private:
    void run_out() {
        ended = true;
        throw Iex::InputExc("the file ends early");
    }

    const AgDecoding *decoding;
    bool ended = false;
};

int64_t width_of(const Box &box) {
    return int64_t{box.max.x} - box.min.x + 1;
}

int64_t height_of(const Box &box) {
    return int64_t{box.max.y} - box.min.y + 1;
}

std::vector<AgExrChannel> list_channels(const Imf::MultiPartInputFile &file) {
    std::vector<AgExrChannel> channels;
    for (int part = 0; part < file.parts(); part++) {
        const Imf::Header &header = file.header(part);
        for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry) {
            const char *name = entry.name(), *dot = strrchr(name, '.');
            AgExrChannel channel = {"", dot ? dot + 1 : name, name, !dot, part};
            if (dot)
                snprintf(channel.layer, sizeof channel.layer, "%.*s", static_cast<int>(dot - name),
                         name);
            else if (header.hasName())
                snprintf(channel.layer, sizeof channel.layer, "%s", header.name().c_str());
            channels.push_back(channel);
        }
    }
    return channels;
}

template <typename T> const T *value_of(const Imf::Attribute &attribute) {
    const auto *typed = dynamic_cast<const Imf::TypedAttribute<T> *>(&attribute);
    return typed ? &typed->value() : nullptr;
}

void keep_numbers(AgMetadata *metadata, const char *name, const Imf::Attribute &attribute) {
    AgExrNumbers numbers;
    if (const int *whole = value_of<int>(attribute))
        numbers = {"", AgExrNumbers::AG_EXR_INT, {static_cast<uint32_t>(*whole)}};
    else if (const float *real = value_of<float>(attribute))
        numbers = {"", AgExrNumbers::AG_EXR_FLOAT, {}, {*real}};
    else if (const auto *ratio = value_of<Imf::Rational>(attribute))
        numbers = {"", AgExrNumbers::AG_EXR_RATIO, {static_cast<uint32_t>(ratio->n), ratio->d}};
    else if (const auto *time = value_of<Imf::TimeCode>(attribute))
        numbers = {"", AgExrNumbers::AG_EXR_TIMECODE, {time->timeAndFlags(), time->userData()}};
    else if (const auto *matrix = value_of<Imath::M44f>(attribute)) {
        numbers = {"", AgExrNumbers::AG_EXR_MATRIX};
        memcpy(numbers.floats, matrix->x, sizeof numbers.floats);
    } else
        return;
    snprintf(numbers.name, sizeof numbers.name, "%s", name);
    ag_text_append(&metadata->numbers, reinterpret_cast<const char *>(&numbers), sizeof numbers);
}

void read_attributes(AgDecoding *decoding, const Imf::Header &header) {
    decoding->premultiplied = true;
    decoding->pixel_aspect = header.pixelAspectRatio();
    if (Imf::hasChromaticities(header)) {
        const Imf::Chromaticities &c = Imf::chromaticities(header);
        const double xy[] = {c.white.x, c.white.y, c.red.x,  c.red.y,
                             c.green.x, c.green.y, c.blue.x, c.blue.y};
        std::copy(xy, xy + 8, decoding->color.chromaticities);
    }
    if (Imf::hasXDensity(header))
        ag_set_dpi(&decoding->metadata, Imf::xDensity(header),
                   Imf::xDensity(header) * decoding->pixel_aspect);
    for (auto entry = header.begin(); entry != header.end(); ++entry) {
        const auto *text = value_of<std::string>(entry.attribute());
        const char *key = ag_text_key_of_exr_attribute(entry.name());
        if (key && text)
            ag_add_text(&decoding->metadata, key, text->data(), text->size());
        else if (key)
            keep_numbers(&decoding->metadata, entry.name(), entry.attribute());
    }
}

/* RGBA floats that cover a window. */
struct Pixels {
    float *values;
    Box window;
};

float *pixel_at(const Pixels &pixels, int x, int y) {
    const Box &window = pixels.window;
    return pixels.values + 4 * ((int64_t{y} - window.min.y) * width_of(window) + x - window.min.x);
}

void read_channels(Imf::MultiPartInputFile &file, int part, const AgExrChoice &choice,
                   const Pixels &pixels) {
    Imf::InputPart input(file, part);
    const Box &stored = input.header().dataWindow();
    const size_t pixel_size = sizeof(float[4]);
    Imf::FrameBuffer buffer;
    for (int c = 0; c < 4; c++)
        if (choice.sources[c])
            buffer.insert(
                choice.sources[c]->full_name,
                Imf::Slice::Make(Imf::FLOAT, pixels.values + c, pixels.window, pixel_size,
                                 pixel_size * static_cast<size_t>(width_of(pixels.window))));
    input.setFrameBuffer(buffer);
    input.readPixels(stored.min.y, stored.max.y);
}

/* Only this interface rebuilds colour from luminance and chroma, which are always half floats. */
void read_chroma(Stream &stream, const AgExrChannel &luminance, const Pixels &pixels) {
    stream.seekg(0);
    Imf::RgbaInputFile file(stream, luminance.plain ? "" : luminance.layer);
    const Box &stored = file.dataWindow();
    std::vector<Imf::Rgba> row(static_cast<size_t>(width_of(stored)));
    file.setFrameBuffer(row.data() - stored.min.x, 1, 0);
    for (int y = stored.min.y; y <= stored.max.y; y++) {
        file.readPixels(y);
        float *out = pixel_at(pixels, stored.min.x, y);
        for (const Imf::Rgba &pixel : row)
            for (float value : {pixel.r, pixel.g, pixel.b, pixel.a})
                *out++ = value;
    }
}

void copy_overlap(const Pixels &to, const Pixels &from) {
    const Box &a = to.window, &b = from.window;
    int left = std::max(a.min.x, b.min.x), right = std::min(a.max.x, b.max.x);
    for (int y = std::max(a.min.y, b.min.y); left <= right && y <= std::min(a.max.y, b.max.y); y++)
        std::copy(pixel_at(from, left, y), pixel_at(from, right, y) + 4, pixel_at(to, left, y));
}

/* Compositors leave alpha at zero when nothing has set it, and such a picture would come out blank.
 * A frame with no light either is simply empty. */
bool has_light_but_no_alpha(const AgImage &image) {
    const float *pixel = static_cast<const float *>(image.pixels);
    bool light = false;
    for (const float *end = pixel + 4 * ag_pixel_count(&image); pixel < end; pixel += 4) {
        if (pixel[3] != 0)
            return false;
        light |= pixel[0] > 0 || pixel[1] > 0 || pixel[2] > 0;
    }
    return light;
}

AgStatus read_file(AgDecoding *decoding, Stream &stream) {
    Imf::MultiPartInputFile file(stream);
    std::vector<AgExrChannel> channels = list_channels(file);
    AgExrChoice choice;
    AG_TRY(ag_choose_exr_channels(&choice, decoding, channels.data(),
                                  static_cast<int>(channels.size())));
    const AgExrChannel &first = **std::find_if(choice.sources, choice.sources + 4,
                                               [](const AgExrChannel *source) { return source; });
    const Imf::Header &header = file.header(first.part);
    if (header.hasType() && Imf::isDeepData(header.type()))
        return AG_NOT_READ(decoding, "a deep EXR");
    const Box &shown = header.displayWindow(), &stored = header.dataWindow();
    AG_TRY(
        ag_check_source_size(decoding->path, width_of(stored), height_of(stored), decoding->error));
    AG_TRY(ag_begin_image(decoding, width_of(shown), height_of(shown), AG_FORMAT_RGBA32F));
    read_attributes(decoding, header);

    bool overscan = !shown.intersects(stored.min) || !shown.intersects(stored.max);
    std::vector<float> spare(
        overscan ? static_cast<size_t>(4 * width_of(stored) * height_of(stored)) : 0);
    Pixels picture = {static_cast<float *>(decoding->image.pixels), shown};
    Pixels pixels = overscan ? Pixels{spare.data(), stored} : picture;
    if (choice.chroma)
        read_chroma(stream, first, pixels);
    else
        read_channels(file, first.part, choice, pixels);
    if (overscan)
        copy_overlap(picture, pixels);
    bool opaque = !choice.sources[3] ||
                  (decoding->use == AG_USE_COLOR && has_light_but_no_alpha(decoding->image));
    ag_complete_pixels(&decoding->image, choice.grey && !choice.chroma, opaque);
    return AG_OK;
}

AgStatus decode_exr(AgDecoding *decoding) {
    try {
        Stream stream(decoding);
        try {
            return read_file(decoding, stream);
        } catch (const Iex::BaseExc &failure) {
            return stream.ran_out() ? AG_CUT_SHORT(decoding) : AG_DAMAGED(decoding, failure.what());
        }
    } catch (const std::bad_alloc &) {
        return AG_OUT_OF_MEMORY(decoding->error);
    } catch (const std::exception &failure) {
        return AG_DAMAGED(decoding, failure.what());
    }
}

bool is_exr(const uint8_t head[AG_HEAD_SIZE]) {
    return memcmp(head, "\x76\x2f\x31\x01", 4) == 0;
}

} // namespace

const AgDecoder ag_exr_decoder = {"EXR", is_exr, decode_exr, true};
