#include "renderer/bands.h"

#include "base/numbers.h"

#include <afterglow/clock.h>

/* A band below the smallest would leave most of a GPU idle, and take no less time. */
enum { MIN_PIXELS = 1 << 14, MAX_PIXELS = 1 << 21, MAX_GROWTH = 4, TRUSTED_DRAWS = 30 };

/* These leave a wide margin, as one part of a picture may cost far more than another. */
static const double BAND_SECONDS = 0.05, QUICK_PASS_SECONDS = 0.02;

static double pixels_in(AgRect area) {
    return (double)area.width * area.height;
}

static void place_band(AgBands *bands, int y, double pixels) {
    AgRect area = bands->area;
    int rows = ag_max((int)(fmin(fmax(pixels, MIN_PIXELS), MAX_PIXELS) / area.width), 1);
    bands->band = (AgRect){area.x, y, area.width, ag_min(rows, area.y + area.height - y)};
}

bool ag_needs_bands(const AgGl *gl, AgRect area) {
    return !gl->driver.software && pixels_in(area) > MIN_PIXELS;
}

AgBands ag_start_bands(AgGl *gl, AgRect area, AgPace *pace) {
    AgBands bands = {gl, area};
    if (pace->trusted_draws > 0 && pace->seconds_per_pixel * pixels_in(area) < QUICK_PASS_SECONDS) {
        pace->trusted_draws--;
    } else {
        gl->api.Finish();
        bands.measured = pace;
        bands.began = bands.band_began = ag_clock_seconds();
    }
    place_band(&bands, area.y, bands.measured ? MIN_PIXELS : MAX_PIXELS);
    return bands;
}

bool ag_next_band(AgBands *bands) {
    int y = bands->band.y + bands->band.height;
    bool goes_on = y < bands->area.y + bands->area.height;
    double pixels = pixels_in(bands->band);
    if (bands->measured) {
        bands->gl->api.Finish();
        double now = ag_clock_seconds();
        pixels *= BAND_SECONDS / fmax(now - bands->band_began, BAND_SECONDS / MAX_GROWTH);
        bands->band_began = now;
        *bands->measured = (AgPace){(now - bands->began) / pixels_in(bands->area), TRUSTED_DRAWS};
    } else if (goes_on) {
        bands->gl->api.Flush();
    }
    place_band(bands, y, pixels);
    return goes_on;
}
